import json
import os

_O = json.loads(os.environ.get("TUNE", "{}"))


def K(name, value):
    return _O.get(name, value)
