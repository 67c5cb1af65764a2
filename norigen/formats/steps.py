"""The records of steps and hints."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from norigen.core.record import Record
from norigen.logic.hints import Hint
from norigen.logic.step import Case, Step, Trial
from norigen.words.phrase import Message


def _plain(value: Any) -> Any:
    match value:  # the commonest kinds come first
        case int() | str() | None:
            return value
        case tuple() | list():
            return list(map(_plain, value))
        case Mapping():
            return {key: _plain(each) for key, each in value.items()}
    return step_record(value)


def step_record(step: Step | Trial | Case | Message) -> Record:
    record = {field.name: _plain(getattr(step, field.name)) for field in fields(step)}
    optional = ["trials"] if isinstance(step, Step) else ["more", "ending", "region", "cases"]
    empty = [name for name in optional if record.get(name) in (None, [])]
    return {name: each for name, each in record.items() if name not in empty}


def hint_record(hint: Hint) -> Record:
    details: Record = {}
    if hint.step:
        details = step_record(hint.step)
    elif hint.cells:
        details = {"cells": hint.cells, "text": hint.text, "message": _plain(hint.message)}
    if hint.wrong or hint.status != "broken":  # else the grid has no one solution to go by
        details["wrong"] = hint.wrong
    return {"status": hint.status, **details}
