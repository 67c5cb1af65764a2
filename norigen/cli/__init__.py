"""The command line: arguments, messages and exit codes."""

INTERRUPTED = 130  # the exit code after Ctrl-C
