"""The daily config: which puzzles belong to a calendar date."""

import datetime
import hmac
import os
import re
from functools import cached_property
from pathlib import Path
from typing import Annotated, NamedTuple, Self
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import model_validator

from norigen.core.chance import Chance
from norigen.core.dates import DAYS, parse_date
from norigen.core.errors import InputError, excerpt, naming
from norigen.settings.model import read_by, read_toml
from norigen.settings.page import Site, Title
from norigen.settings.request import Controls, Request

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
NAME = "[A-Za-z0-9][A-Za-z0-9_-]{0,39}"


def parse_zone(name: object) -> ZoneInfo:
    try:
        return ZoneInfo(str(name))
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise InputError(
            f"unknown time zone {excerpt(name)}; use a name like Europe/Paris"
        ) from None


def latest_date() -> datetime.date:
    """The newest date that has begun anywhere on Earth."""
    return datetime.datetime.now(ZoneInfo("Pacific/Kiritimati")).date()


def parse_name(name: object) -> str:
    if not isinstance(name, str) or not re.fullmatch(NAME, name):
        raise InputError(
            f"a name is text of up to 40 letters (A to Z), digits, - and _, not {excerpt(name)}"
        )
    return name


def address(date: datetime.date, name: str) -> str:
    return f"{date}/{name}" if name else f"{date}"


def _secret(key: str, value: object) -> str:
    """Check a text value without quoting it in the error, since it may be a salt."""
    if not isinstance(value, str) or not value:
        raise InputError(f"{key} must be some text, in quotes")
    return value


def _weekday(key: str, value: object) -> Controls | bool:
    if isinstance(value, bool | Controls):
        return value
    if not isinstance(value, dict):
        raise InputError(f"{key} must be a table, or false for no puzzle, not {excerpt(value)}")
    with naming(key):
        return Controls.parse(value)


Weekday = Annotated[Controls | bool | None, read_by(_weekday)]


class Week(Controls):
    """One puzzle a day. A weekday's table changes what is asked for, and false asks for none."""

    monday: Weekday = None
    tuesday: Weekday = None
    wednesday: Weekday = None
    thursday: Weekday = None
    friday: Weekday = None
    saturday: Weekday = None
    sunday: Weekday = None

    def requests(self, config: "Week") -> list[Request | None]:
        """Each weekday's request, Monday first, or None for a day off.

        The days off of the whole `config` apply to each weekday that is not mentioned here.
        A weekday's grade or level replaces both the general grade and the general level.
        """
        found: list[Request | None] = []
        usual = self.given(Controls)
        for day in WEEKDAYS:
            if (own := getattr(self, day)) is None:
                own = getattr(config, day) is not False
            if isinstance(own, bool):
                found.append(Request.parse(usual) if own else None)
                continue
            cleared = dict.fromkeys(["grade", "level"] * bool(own.grade or own.level))
            with naming(day):
                found.append(Request.parse(usual | cleared | own.given()))
        if not any(found):
            raise InputError("every weekday is false, so there would never be a puzzle")
        return found


class NamedWeek(Week):
    name: Annotated[str, read_by(lambda _, name: parse_name(name))]
    label: Title = ""


class Planned(NamedTuple):
    """One of the puzzles that a config asks for each day."""

    name: str  # empty for the unnamed puzzle
    label: str
    week: list[Request | None]  # Monday first; None is a day off

    def record_fields(self, date: datetime.date) -> dict[str, object]:
        """What a day's record says of the config: its label, and the days off just before it."""
        days_off = next(n for n in range(7) if self.week[date.weekday() - 1 - n])
        fields = {"label": self.label, "days_off": days_off}
        return {key: value for key, value in fields.items() if value}


class Schedule(Week):
    salt: Annotated[str, read_by(_secret)] = "norigen"  # the common salt, which everyone knows
    salt_env: Annotated[str, read_by(_secret)] = ""
    tz: Annotated[str, read_by(lambda key, name: parse_zone(_secret(key, name)).key)] = "UTC"
    catch_up: bool = False
    puzzle: list[NamedWeek] = []  # noqa: RUF012 - pydantic copies it
    site: Site | None = None

    @model_validator(mode="after")
    def _agree(self) -> Self:
        if self.salt_env and "salt" in self.model_fields_set:
            raise InputError("give salt or salt_env, not both")
        _ = self.plans
        return self

    def __repr_args__(self) -> list[tuple[str, object]]:
        return []  # the salt is never shown

    @classmethod
    def read(cls, path: Path | None) -> Self:
        if path is None:
            return cls.parse({})
        with naming(path):
            # Days are stored for good, so a config that lost its text must not mean the defaults.
            if (table := read_toml(path, "config")) is None:
                raise InputError("the config is empty; leave out `config` for the default puzzle")
            if "set" in table:
                raise InputError("this is a recipe, since it has a [[set]]; run `norigen batch`")
            if isinstance(table.get("puzzle"), dict):
                raise InputError("write each puzzle as [[puzzle]], with double brackets")
            return cls.parse(table)

    @cached_property
    def plans(self) -> dict[str, Planned]:
        """Each puzzle by its name in lower case, since names match whatever their capitals.

        Keys outside `[[puzzle]]` make the unnamed puzzle, unless they only give days off.
        """
        plans = {}
        outside = self.given(Week).items()
        only_days_off = all(key in WEEKDAYS and isinstance(value, bool) for key, value in outside)
        if not self.puzzle or not only_days_off:
            plans[""] = Planned("", "", self.requests(self))
        for number, own in enumerate(self.puzzle, 1):
            with naming(f"puzzle {number}"):
                if own.name.lower() in plans:
                    raise InputError(f"another puzzle has the name {own.name}")
                plans[own.name.lower()] = Planned(own.name, own.label, own.requests(self))
        return plans

    def requests_on(self, date: datetime.date) -> dict[str, Request]:
        """The request for each puzzle that is due on a date, by its name in lower case."""
        requests = {key: plan.week[date.weekday()] for key, plan in self.plans.items()}
        return {key: request for key, request in requests.items() if request}

    @property
    def days_off(self) -> list[int]:
        """The weekdays that have no puzzle at all. Monday is 0."""
        return [day for day in range(7) if not any(plan.week[day] for plan in self.plans.values())]

    def label(self, name: str) -> str:
        """The label that the config gives a puzzle, if it gives one."""
        return plan.label if (plan := self.plans.get(name.lower())) else ""

    def day(self, date: datetime.date | str | None, zone: object) -> datetime.date:
        """The date that was given, or else today's in `zone`, or else in the config's."""
        today = datetime.datetime.now(parse_zone(self.tz if zone is None else zone)).date()
        return today if date is None else parse_date(date)

    def seed(self, date: datetime.date, name: str = "", secret: str = "") -> str:
        """A keyed hash: one day's seed tells nothing of the salt or of another day.

        `name` is in lower case. An archive's `secret` takes the place of the salt.
        """
        if not (salt := secret or (os.environ.get(self.salt_env) if self.salt_env else self.salt)):
            raise InputError(f"the config takes its salt from ${self.salt_env}, which is not set")
        key = salt.encode(errors="surrogateescape")

        def digest(text: str) -> str:
            return hmac.new(key, text.encode(), "sha256").hexdigest()[:24]

        # Each day of any 366 has a class of answers to itself, in an order that the salt decides.
        # Puzzles of one day and shape share that class out.
        number = Chance(digest("classes")).shuffled(range(DAYS))[date.toordinal() % DAYS]
        shapes = {own: {each.width, each.height} for own, each in self.requests_on(date).items()}
        alike = [own for own in shapes if shapes[own] == shapes.get(name)] or [name]
        number += DAYS * alike.index(name)
        return f"{digest(address(date, name))}@{number}/{DAYS * len(alike)}"
