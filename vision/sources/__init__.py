"""Files, cameras and streams to frames."""
