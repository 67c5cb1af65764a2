"""The records of steps and hints."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from norigen.core.record import Record
from norigen.logic.hints import Hint
from norigen.logic.step import Case, Step, Trial
from norigen.words.phrase import Message

_LEFT_OUT_IF_EMPTY = ("more", "ending", "region", "cases")  # of a trial or a case


def _plain(value: Any) -> Any:
    match value:  # the commonest kinds come first
        case int() | str() | None:
            return value
        case tuple() | list():
            return list(map(_plain, value))
        case Step():
            return step_record(value)
        case Trial() | Case():
            empty = [name for name in _LEFT_OUT_IF_EMPTY if getattr(value, name, ()) in (None, ())]
            return {name: each for name, each in _fields_of(value).items() if name not in empty}
        case Message():
            return _fields_of(value)
        case Mapping():
            return {key: _plain(each) for key, each in value.items()}
    return value


def _fields_of(item: Step | Trial | Case | Message) -> Record:
    return {field.name: _plain(getattr(item, field.name)) for field in fields(item)}


def step_record(step: Step) -> Record:
    record = _fields_of(step)
    if not step.trials:
        del record["trials"]
    return record


def hint_record(hint: Hint) -> Record:
    details: Record = {}
    if hint.step:
        details = step_record(hint.step)
    elif hint.cells:
        details = {"cells": hint.cells, "text": hint.text, "message": _plain(hint.message)}
    if hint.wrong or hint.status != "broken":  # else the grid has no one solution to go by
        details["wrong"] = hint.wrong
    return {"status": hint.status, **details}
