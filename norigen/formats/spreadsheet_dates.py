"""Dates as spreadsheets respell them. A whole column settles the order of day, month and year."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta

from norigen.core.errors import InputError

_ORDERS = {
    "day first": ("%d %m %Y", "%d %m %y"),
    "month first": ("%m %d %Y", "%m %d %y"),
    "year first": ("%y %m %d",),
}
_CERTAIN = ("%Y %m %d", "%Y %b %d", "%d %b %Y", "%d %b %y", "%b %d %Y", "%b %d %y")
_MIDNIGHT = re.compile(r"(?i)[ T](0?0:00(:00(\.0+)?)?|12:00(:00)?\sAM)(Z|\+00:?00)?$")
_FILLER = re.compile(r"(?i)\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th)\b")
_DAY_ZERO = date(1899, 12, 30)  # of a spreadsheet's serial numbers
_FIRST_LIKELY_YEAR = 2020  # so 13/03/27 is not in 2013, nor 27/03/01 in 2001


def _parsed(text: str, patterns: Iterable[str]) -> date | None:
    for pattern in patterns:
        with suppress(ValueError):
            return datetime.strptime(text, pattern).date()
    return None


def _readings(text: str) -> dict[str, date]:
    """The day that `text` stands for in each order that it fits."""
    text = _MIDNIGHT.sub("", text)
    if serial := re.fullmatch(r"([3-7][0-9]{4})([.,]0+)?", text):
        return dict.fromkeys(_ORDERS, _DAY_ZERO + timedelta(int(serial[1])))
    bare = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1 \2 \3", _FILLER.sub("", text))
    parts = re.findall(r"[^-\s/.,年月日]+", bare)
    spaced = " ".join(part[:3] if part.isalpha() else part for part in parts)
    if day := _parsed(spaced, _CERTAIN):
        return dict.fromkeys(_ORDERS, day)
    return {
        order: day
        for order, patterns in _ORDERS.items()
        # No country writes the month first with dots.
        if (day := _parsed(spaced, patterns)) and (order != "month first" or "." not in text)
    }


class DateColumn:
    def __init__(self, texts: Iterable[str]) -> None:
        dates = list(filter(None, map(_readings, set(texts))))
        fitting = [order for order in _ORDERS if all(order in each for each in dates)]
        unsure = [each for each in dates if len({day.year for day in each.values()}) > 1]
        likely = [
            order
            for order in fitting
            if all(each[order].year >= _FIRST_LIKELY_YEAR for each in unsure)
        ]
        self._orders = likely or fitting

    def read(self, text: str) -> str:
        """One of the column's dates, in ISO form. An error's message goes on from the value."""
        readings = _readings(text)
        if not readings:
            raise InputError("is not a date like 2027-01-31")
        days = sorted({str(readings.get(order, "")) for order in self._orders or _ORDERS})
        if len(days) == 1:
            return days[0]
        cause = (
            f"may be {' or '.join(days)}"
            if self._orders
            else "is among dates that put the day and the month in different orders"
        )
        raise InputError(f"{cause}; give the column the format YYYY-MM-DD and save it again")
