"""Spider at first sight: ten columns, in which any card may lie twice."""
