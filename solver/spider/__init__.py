"""Spider's search and hints."""
