"""Print the CPU milliseconds of one puzzle after another, until stopped.

It runs as a script, with whichever version of norigen is first on the path.
"""

import json
import os
import sys
import time
from itertools import count

import norigen

if __name__ == "__main__":
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    request = json.loads(sys.argv[1])
    norigen.generate(seed="warm", **request | {"size": min(request["size"], 10)})
    for index in count():
        start = time.process_time()
        norigen.generate(seed="benchmark", index=index, **request)
        print(1000 * (time.process_time() - start), flush=True)
