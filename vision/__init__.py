"""Frames to readings. Nothing is imported here, so that the `Reading` type comes without OpenCV."""

import os

# Without it, a camera on Windows can take minutes to open. OpenCV reads it as it is imported.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
