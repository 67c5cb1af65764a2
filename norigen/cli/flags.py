"""Flags made from the fields of a settings model."""

from collections.abc import Callable
from typing import Any, cast

import click

from norigen.cli.options import INPUT_FILE, F
from norigen.settings.model import Settings, is_file, kinds_of


def _absent_if_empty(_context: click.Context, _option: click.Parameter, value: Any) -> Any:
    return value or None


def flags(model: type[Settings], *only: str, negatable: bool = False) -> Callable[[F], F]:
    """Add a flag for each field that has a description. A flag that is not given passes None.

    A switch has a --no- form if it is on by default. With `negatable`, every switch has one.
    """

    def decorate(command: F) -> F:
        for key, field in reversed(model.model_fields.items()):
            if not field.description or (only and key not in only):
                continue
            kinds, shown = kinds_of(field.annotation), cast(dict[str, Any], field.json_schema_extra)
            options: dict[str, Any] = {"help": field.description, "metavar": shown["metavar"]}
            if bool in kinds:
                options |= {"is_flag": True, "default": None}
            elif kinds & {tuple, dict}:
                options |= {"multiple": True, "callback": _absent_if_empty}
            if is_file(field.annotation) and not shown["metavar"]:
                options["type"] = INPUT_FILE
            elif numbers := kinds & {int, float}:
                options["type"] = numbers.pop()
            name = key.replace("_", "-")
            two_way = field.default is True or (negatable and bool in kinds)
            flag = f"--{name}/--no-{name}" if two_way else f"--{name}"
            names = filter(None, (shown["short"], flag))
            command = click.option(*names, **options)(command)
        return command

    return decorate
