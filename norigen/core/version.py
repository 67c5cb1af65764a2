"""The release of norigen. The generator and the stored formats have versions of their own."""

from importlib.util import find_spec

VERSION = "0.2.0"
# The compiled modules share one library, which setup.py names.
BUILD = "compiled" if find_spec("norigen.compiled__mypyc") else "plain"
