"""Runs a program with `chess` and its modules being rankfile's.

usage: python -m rankfile.as_chess SCRIPT [ARGUMENT...]
       python -m rankfile.as_chess -m MODULE [ARGUMENT...]
       python -m rankfile.as_chess -c CODE [ARGUMENT...]
"""

import os
import signal
import subprocess
import sys


def main() -> int:
    arguments = sys.argv[1:]
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__, end="")
        return 0
    if not arguments:
        print(__doc__, end="", file=sys.stderr)
        return 2
    if sys.flags.ignore_environment or sys.flags.no_site:
        print("rankfile.as_chess works through PYTHONPATH and site, so not with -E, -I or -S", file=sys.stderr)
        return 2
    # Importing the package has prepared the environment. In a new interpreter the program has its
    # own __main__, sys.path and tracebacks, exactly as it would without us.
    options = sys.orig_argv[1 : -len(arguments) - 1]
    if sys.orig_argv[-len(arguments) - 1] == __package__ and (before_m := options.pop()[:-1]) != "-":
        options.append(before_m)
    command = [sys.executable, *options, *arguments]
    if os.name == "posix":
        os.execv(sys.executable, command)
    # Windows cannot replace a process. Ctrl-C reaches the program too, which is left to deal with it.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main())
