"""The `rankfile` command, which `pip` puts on the PATH. `python -m rankfile` runs it too."""

import signal
import sys

from rankfile import _native


def main() -> int:
    # Python only notes Ctrl-C for later, and the command does not come back to it before the end.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(["rankfile", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
