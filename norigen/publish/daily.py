"""Which puzzle belongs to a calendar date."""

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


@dataclass(frozen=True, repr=False)
class Schedule:
    requests: tuple[Request, ...]  # Monday first
    salt: str
    salt_env: str
    tz: str

    @classmethod
    def parse(cls, table: Mapping[str, Any]) -> Self:
        check_format(table, "config")
        check_keys(table, (*KEYS, "salt", "salt_env", "tz", *WEEKDAYS, "format"))
        if "salt" in table and "salt_env" in table:
            raise InputError("give salt or salt_env, not both")
        requests = []
        for day in WEEKDAYS:
            if day in table:
                with naming(day):
                    requests.append(_weekday(table, check_keys(table[day], KEYS)))
            else:
                requests.append(Request.parse(table))
        zone = parse_zone(_text(table, "tz", "UTC")).key
        return cls(
            tuple(requests), _text(table, "salt", DEFAULT_SALT), _text(table, "salt_env", ""), zone
        )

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

    def seed(self, date: datetime.date) -> str:
        """A keyed hash: one day's seed tells nothing of the salt or of another day."""
        salt = os.environ.get(self.salt_env) if self.salt_env else self.salt
        if not salt:
            raise InputError(f"the config takes its salt from ${self.salt_env}, which is not set")
        key = salt.encode(errors="surrogateescape")
        return hmac.new(key, date.isoformat().encode(), "sha256").hexdigest()[:24]
