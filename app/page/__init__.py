"""The page: a local server that runs the pipeline, and the files that the browser shows."""
