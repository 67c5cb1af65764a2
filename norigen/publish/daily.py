"""Which puzzles belong to a calendar date."""

import datetime
import hmac
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from norigen.core.errors import InputError, excerpt
from norigen.formats.files import check_keys, naming, parse_toml, read_small
from norigen.formats.records import check_format
from norigen.generator.request import KEYS, Request

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
DEFAULT_SALT = "norigen"
NAME = "[A-Za-z0-9][A-Za-z0-9_-]{0,39}"
SITE_KEYS = ("title", "lang", "url", "accent", "logo", "footer")

Week = tuple[Request, ...]  # Monday first


def parse_date(text: str) -> datetime.date:
    try:
        if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
            return datetime.date.fromisoformat(text)
    except ValueError as error:
        raise InputError(f"{excerpt(text)} is not a date: {error}") from None
    raise InputError(f"{excerpt(text)} is not a date like 2027-01-31")


def parse_zone(name: object) -> ZoneInfo:
    try:
        return ZoneInfo(str(name))
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise InputError(
            f"unknown time zone {excerpt(name)}; use a name like Europe/Paris"
        ) from None


def chosen_date(date: datetime.date | str | None, zone: str) -> datetime.date:
    """The date that was given, or else today's in `zone`."""
    today = datetime.datetime.now(parse_zone(zone)).date()
    if isinstance(date, datetime.datetime):
        return date.date()
    return today if date is None else parse_date(str(date))


def _text(table: Mapping[str, Any], key: str, default: str) -> str:
    value = table.get(key, default)
    if not isinstance(value, str) or (key in table and not value):
        raise InputError(f"{key} must be some text, in quotes")  # a salt is never shown
    return value


def _weekday(table: Mapping[str, Any], own: Mapping[str, Any]) -> Request:
    """A weekday's grade or level takes the place of both at the top."""
    cleared = {"grade": None, "level": None} if "grade" in own or "level" in own else {}
    return Request.parse({**table, **cleared, **own})


def parse_name(name: object) -> str:
    if not isinstance(name, str) or not re.fullmatch(NAME, name):
        raise InputError(
            f"a name is text of up to 40 letters (A to Z), digits, - and _, not {excerpt(name)}"
        )
    return name


def address(date: datetime.date, name: str) -> str:
    return f"{date}/{name}" if name else f"{date}"


def _week(table: Mapping[str, Any]) -> Week:
    requests = []
    for day in WEEKDAYS:
        if day in table:
            with naming(day):
                requests.append(_weekday(table, check_keys(table[day], KEYS)))
        else:
            requests.append(Request.parse(table))
    return tuple(requests)


def _weeks(table: Mapping[str, Any]) -> dict[str, Week]:
    """What is asked for outside the `[[puzzle]]` tables is a puzzle too, whose name is empty."""
    named = table.get("puzzle", [])
    if not isinstance(named, list):
        raise InputError("write each puzzle as [[puzzle]], with double brackets")
    weeks = {"": _week(table)} if not named or table.keys() & {*KEYS, *WEEKDAYS} else {}
    for number, own in enumerate(named, 1):
        with naming(f"puzzle {number}"):
            if "name" not in check_keys(own, ("name", *KEYS, *WEEKDAYS)):
                raise InputError('it needs a name, such as name = "hard"')
            name = parse_name(own["name"])
            if name.lower() in map(str.lower, weeks):
                raise InputError(f"another puzzle has the name {name}")
            weeks[name] = _week(own)
    return weeks


@dataclass(frozen=True, repr=False)
class Schedule:
    weeks: Mapping[str, Week]  # by name; capitals make no difference to which puzzle is meant
    salt: str
    salt_env: str
    tz: str
    site: Mapping[str, Any]

    @classmethod
    def parse(cls, table: Mapping[str, Any]) -> Self:
        check_format(table, "config")
        check_keys(table, (*KEYS, "salt", "salt_env", "tz", *WEEKDAYS, "puzzle", "site", "format"))
        if "salt" in table and "salt_env" in table:
            raise InputError("give salt or salt_env, not both")
        with naming("site"):
            site = check_keys(table.get("site", {}), SITE_KEYS)
        zone = parse_zone(_text(table, "tz", "UTC")).key
        salt, salt_env = _text(table, "salt", DEFAULT_SALT), _text(table, "salt_env", "")
        return cls(_weeks(table), salt, salt_env, zone, site)

    @classmethod
    def read(cls, path: Path | None) -> Self:
        if path is None:
            return cls.parse({})
        with naming(path):
            text = read_small(path)
            # Days are stored for good, so a config that lost its text must not mean the defaults.
            if not text.strip():
                raise InputError("the config is empty; leave out --config for the default puzzle")
            return cls.parse(parse_toml(text))

    def listed(self, name: str) -> str | None:
        """The name as the config spells it."""
        return next((own for own in self.weeks if own.lower() == name.lower()), None)

    def request(self, date: datetime.date, name: str) -> Request | None:
        own = self.listed(name)
        return None if own is None else self.weeks[own][date.weekday()]

    def seed(self, date: datetime.date, name: str = "") -> str:
        """A keyed hash: one day's seed tells nothing of the salt or of another day."""
        salt = os.environ.get(self.salt_env) if self.salt_env else self.salt
        if not salt:
            raise InputError(f"the config takes its salt from ${self.salt_env}, which is not set")
        key = salt.encode(errors="surrogateescape")
        return hmac.new(key, address(date, name).lower().encode(), "sha256").hexdigest()[:24]
