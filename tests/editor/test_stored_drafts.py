"""Drafts saved in Chromium by release 28be7bc open whole. Never regenerate these fixtures."""

import hashlib
import json
import shutil

from tests.support.processes import ROOT
from tests.web import conftest as web

hosted, visit = web.hosted, web.visit

STORED = ROOT / "tests/fixtures/28be7bc"


def storing(items):
    return f"if (location.host) Object.assign(localStorage, {items})"  # a blank tab has none


def test_the_draft_of_a_new_grid_keeps_its_history(editor, visit):
    items = (STORED / "progress/editor-new-storage.json").read_text()
    table = visit(editor("--size", "5x5").address, script=storing(items))
    table.wait_for("detail", "20 free")
    assert table.marks[:2] == ["##+##", "++.++"]
    table.press("Undo")
    table.wait_for("detail", "23 free")


def test_the_draft_of_a_file_is_still_unsaved(editor, visit, tmp_path):
    path = shutil.copyfile(STORED / "own.txt", tmp_path / "own.txt")
    (draft,) = json.loads((STORED / "progress/editor-file-storage.json").read_text()).values()
    # That release keeps a draft under a digest of its file's real path.
    digest = hashlib.sha256(bytes(path.resolve())).hexdigest()[:16]
    items = json.dumps({f"norigen:editor:{digest}": draft})
    table = visit(editor(path).address, script=storing(items))
    table.wait_for("detail", "2 free")
    assert table.having(".free") == {(5, 1), (5, 2)}
    assert table.text("file") == "own.txt (not saved)"
