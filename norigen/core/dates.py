"""Dates, as every file and flag spells them."""

import datetime
import re

from norigen.core.errors import InputError, excerpt

DATE = "[0-9]{4}-[0-9]{2}-[0-9]{2}"


def parse_date(text: str) -> datetime.date:
    try:
        if re.fullmatch(DATE, text):
            return datetime.date.fromisoformat(text)
    except ValueError as error:
        raise InputError(f"{excerpt(text)} is not a date: {error}") from None
    raise InputError(f"{excerpt(text)} is not a date like 2027-01-31")
