"""Files that belong to a batch or an archive, and that no other output may replace."""

import re
from pathlib import Path

from norigen.core.errors import InputError


def refuse_if_owned(path: Path) -> None:
    """Refuse to overwrite such a file, since its folder could no longer be edited."""
    real = path.resolve()
    if not real.is_file():
        return
    if (manifest := real.with_name("manifest.json")).exists():
        from norigen.publish.batch.manifest import files_listed  # its models are slow to import

        if (listed := files_listed(manifest)) and real.name in (manifest.name, *listed[:1]):
            raise InputError(
                f"{path} belongs to a batch, and is left as it is; write somewhere else, or put"
                " your own puzzle in with `norigen replace --with`"
            )
    if real.with_name(".checked").exists():
        from norigen.publish.daily.archive import FILES

        if re.fullmatch(FILES, real.name):
            raise InputError(
                f"{path} belongs to a daily archive, and is left as it is; write somewhere else"
            )
