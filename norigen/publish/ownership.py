"""Files that belong to a batch or an archive, and that no other output may replace."""

import json
import re
from contextlib import suppress
from pathlib import Path

from norigen.storage.files import left_alone, read_small


def files_listed(manifest: Path) -> list[str]:
    """The files that a batch's manifest names, even if it is damaged elsewhere."""
    with suppress(ValueError, RecursionError):
        match json.loads(read_small(manifest, own=True)):
            case {"fingerprint": str(), "files": list(names)}:
                return list(map(str, names))
    return []


def refuse_if_owned(path: Path) -> None:
    """Refuse to overwrite such a file, since its folder could no longer be edited."""
    real = path.resolve()
    if not real.is_file():
        return
    listed = files_listed(manifest := real.with_name("manifest.json"))
    if listed and real.name in (manifest.name, listed[0]):
        advice = "write somewhere else, or put your own puzzle in with `norigen replace --with`"
        raise left_alone(path, "belongs to a batch", advice)
    if real.with_name(".checked").exists():
        from norigen.publish.daily.archive import FILES

        if re.fullmatch(FILES, real.name):
            raise left_alone(path, "belongs to a daily archive")
