"""The base of the settings models. Pydantic checks values, and its errors become sentences."""

import os
import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Self, get_args, get_origin

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PlainValidator,
    TypeAdapter,
    ValidationError,
    ValidationInfo,
    model_validator,
)
from pydantic_core import ErrorDetails, PydanticCustomError

from norigen.core.errors import InputError, excerpt, one_of, unknown
from norigen.formats.records import check_format
from norigen.storage.files import read_small

STORED = "stored"  # the validation context for stored data, in which unknown keys are ignored

_EXPECTED = {
    "string_type": "some text",
    "int_type": "a whole number",
    "float_type": "a number",
    "bool_type": "true or false",
    "callable_type": "a function",
    "date_type": "a date",
    "greater_than": "more than {gt:g}",
    "greater_than_equal": "at least {ge:g}",
    "less_than_equal": "at most {le:g}",
    **dict.fromkeys(("list_type", "tuple_type", "iterable_type"), "a list"),
    **dict.fromkeys(("dict_type", "model_type", "mapping_type"), "a table"),
}


def read_by(parse: Callable[[str, Any], object]) -> PlainValidator:
    """A field whose value goes through `parse(key, value)`, which may raise an InputError."""

    def validate(value: object, info: ValidationInfo) -> object:
        try:
            return parse(info.field_name or "it", value)
        except InputError as error:
            raise PydanticCustomError("sentence", "sentence", {"error": error}) from None

    return PlainValidator(validate)


def must_be(what: str, test: Callable[[Any], object]) -> PlainValidator:
    """A field whose value is refused, as not being `what`, unless it passes the `test`."""

    def check(key: str, value: object) -> object:
        if not test(value):
            raise InputError(f"{key} must be {what}, not {excerpt(value)}")
        return value

    return read_by(check)


def choice(names: Sequence[str], kind: str | None = None) -> PlainValidator:
    """One of the names, in any capitals."""
    return read_by(lambda key, value: one_of(kind or key, value, names))


def setting(default: Any, help_: str, metavar: str | None = None, short: str | None = None) -> Any:
    """A field that is also a flag."""
    return Field(default, description=help_, json_schema_extra={"metavar": metavar, "short": short})


def is_file_name(name: object) -> bool:
    return isinstance(name, str | os.PathLike) and "\0" not in str(name)


File = Annotated[str | os.PathLike[str], must_be("the name of a file", is_file_name)]


def kinds_of(annotation: Any) -> set[object]:
    """Every type that an annotation is built from."""
    return {get_origin(annotation) or annotation}.union(*map(kinds_of, get_args(annotation)))


def is_file(annotation: Any) -> bool:
    return os.PathLike in kinds_of(annotation)


def sentence(name: str, problems: Sequence[ErrorDetails], value: object) -> str:
    """Say what is wrong with a value. Pydantic gives one problem for each type that it may have."""
    kinds = []
    for problem in problems:
        context = problem.get("ctx", {})
        if "error" in context:
            return str(context["error"])
        if problem["type"] == "missing":
            return f"{name} is missing"
        if kind := _EXPECTED.get(problem["type"]) or context.get("class"):
            kinds.append(f"a {kind}" if "class" in context else kind.format(**context))
    wanted = " or ".join(dict.fromkeys(kinds)) or "of another type"
    return f"{name} must be {wanted}, not {excerpt(value)}"


def argument_validator(annotation: Any) -> Callable[[str, object], None]:
    """Gives a function that takes an argument's name and value, and raises an InputError."""
    adapter = TypeAdapter(annotation, config=ConfigDict(strict=True, arbitrary_types_allowed=True))

    def validate(name: str, value: object) -> None:
        try:
            adapter.validate_python(value)
        except ValidationError as error:
            raise InputError(sentence(name, error.errors(), value)) from None

    return validate


def _located(problem: ErrorDetails) -> str:
    """A problem's sentence after the tables that lead to it, as in "set 2: size is missing"."""
    places: list[str] = []
    for part in problem["loc"]:
        places.append(f"{places.pop()} {part + 1}" if isinstance(part, int) else part)
    whole_table = problem["type"] == "value_error" or not places
    name = "this" if whole_table else places.pop()
    return ": ".join([*places, sentence(name, [problem], problem["input"])])


class Settings(BaseModel):
    """A table of settings. None stands for a key that is left out."""

    model_config = ConfigDict(
        strict=True, frozen=True, defer_build=True, arbitrary_types_allowed=True
    )

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, table: object, info: ValidationInfo) -> object:
        if not isinstance(table, Mapping):
            return table
        for key in table:
            if key not in cls.model_fields and info.context != STORED:
                raise unknown("key", key, cls.model_fields)
        return {key: value for key, value in table.items() if value is not None}

    @classmethod
    def parse(cls, table: Mapping[str, object], context: str | None = None) -> Self:
        try:
            return cls.model_validate(table, context=context)
        except ValidationError as error:
            message = _located(error.errors()[0])
        stray = re.match(r".+: unknown key '(\w+)'", message)
        if stray and stray[1] in cls.model_fields:
            message = f"{stray[0]}; move it to the top of the file, above every [table]"
        raise InputError(message)

    def given(self, model: "type[Settings] | None" = None) -> dict[str, Any]:
        """The values that the user gave, limited to the keys of `model` if there is one."""
        keys = (model or type(self)).model_fields
        return {key: getattr(self, key) for key in keys if key in self.model_fields_set}


def read_toml(path: Path, kind: str) -> dict[str, Any] | None:
    """Read a TOML file, or return None if it is blank. Messages call the file `kind`."""
    try:
        table = tomllib.loads(text := read_small(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        advice = 'write each setting like grade = "easy", with straight quotes and plain spaces'
        if str(error).startswith("Cannot"):  # declare a table, or overwrite a value, again
            advice = "give each key once, and write a table that repeats as [[set]] or [[puzzle]]"
        raise InputError(f"this is not valid TOML: {error}; {advice}") from None
    check_format(table, kind)
    table.pop("format", None)
    return table if text.strip() else None
