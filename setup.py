"""With NORIGEN_COMPILE=1, compile the hot modules with mypyc. The rest is in pyproject.toml.

When you change a compiled module, keep these in mind:

- Annotations are checked at run time, so a wrong one raises `TypeError`.
- A class that another module subclasses needs `@mypyc_attr(allow_interpreted_subclasses=True)`.
- A `Final` constant is faster, but a test cannot patch it, nor a function that the module calls.
- Compiled code notices Ctrl-C only when it calls plain Python, so a long loop calls `check_time`.
"""

import os
import sys
from tempfile import TemporaryDirectory

from setuptools import Extension, setup

HOT_MODULES = {
    "core": "chance frame",
    "logic": "bulk finders grading layout position survivors ways",
    "generator": "draft incremental inspect planting preferences search",
    "generator/stages": "harden steer",
}
# A build has none of norigen's dependencies, so it cannot use the strict settings of `make lint`.
MYPY_OPTIONS = [
    "--config-file=",
    "--no-site-packages",
    "--ignore-missing-imports",
    "--follow-imports=silent",
]


def extensions(folder: str) -> list[Extension]:
    """Translate the hot modules to C files in `folder`."""
    from mypyc.build import mypycify

    paths = [
        f"norigen/{package}/{name}.py"
        for package, names in HOT_MODULES.items()
        for name in names.split()
    ]
    modules = mypycify(
        [*MYPY_OPTIONS, f"--cache-dir={folder}/cache", *paths],
        opt_level=os.environ.get("MYPYC_OPT_LEVEL", "2"),
        debug_level="0",
        group_name="norigen.compiled",
        target_dir=folder,
    )
    if sys.platform != "win32":
        # A fused multiply-add rounds differently from Python, which would change seeded output.
        for module in modules:
            module.extra_compile_args = [*module.extra_compile_args, "-ffp-contract=off"]
    return modules


if os.environ.get("NORIGEN_COMPILE") != "1":
    setup()
elif "bdist_wheel" not in sys.argv:
    # The installer is only asking what the build needs, or is making an editable install.
    setup(setup_requires=["mypy>=2.5"])
else:
    # Nothing is built in build/, where a later build could pick it up.
    with TemporaryDirectory() as scratch:
        setup(ext_modules=extensions(scratch), options={"build": {"build_base": scratch}})
