from pathlib import Path


def snapshot(folder=".", pattern="*"):
    """The bytes of every file in a folder, by its path there."""
    files = filter(Path.is_file, Path(folder).rglob(pattern))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
