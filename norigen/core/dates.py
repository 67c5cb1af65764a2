"""Dates, as every file and flag spells them."""

import datetime
import re

from norigen.core.errors import InputError, excerpt

DAYS = 366  # in the longest year
DATE = "[0-9]{4}-[0-9]{2}-[0-9]{2}"


def parse_date(date: object) -> datetime.date:
    text = str(date.date() if isinstance(date, datetime.datetime) else date)
    try:
        if re.fullmatch(DATE, text):
            return datetime.date.fromisoformat(text)
    except ValueError as error:
        raise InputError(f"{excerpt(text)} is not a date: {error}") from None
    raise InputError(f"{excerpt(text)} is not a date like 2027-01-31")
