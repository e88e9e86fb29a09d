"""Frames to readings. Nothing is imported here, so that the `Reading` type comes without OpenCV."""
