"""The command line."""

import sys

from kabal.wording import LANGUAGES, system_language
from kabal.wording.phrases import PHRASES


def main() -> None:
    try:
        from kabal.cli.group import run

        run()
    except ImportError as error:
        if "DLL load failed" not in str(error):  # as ONNX Runtime and Numba say on a clean Windows
            raise
        print(PHRASES["no runtime"][LANGUAGES.index(system_language())], file=sys.stderr)
        sys.exit(2)
