"""Lengths of time and days, as people type them."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from engine.text import numerals

_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800}
_UNIT = "s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?"
_SPAN = rf"([0-9]{{1,7}}(?:\.[0-9]+)?) *({_UNIT}) *"
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
# Never 5/3, which is two different days.
_DATES = ("%Y-%m-%d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")


def read_seconds(typed: str) -> int | None:
    """The seconds in a length of time such as `90s` or `1h 30m`."""
    text = numerals(typed)
    if text != "0" and not re.fullmatch(f"(?:{_SPAN})+", text):
        return None
    return round(sum(float(amount) * _UNITS[unit[0]] for amount, unit in re.findall(_SPAN, text)))


def read_moment(typed: str, now: int) -> int | None:
    """Seconds since 1970, from a length of time, a day or one of Discord's timestamps."""
    text = numerals(typed)
    if stamp := re.fullmatch(r"<t:([0-9]{1,12})(?::[a-z])?>", text):
        return int(stamp[1])
    if (seconds := read_seconds(text)) is not None:
        return now + seconds
    day = _day(text, datetime.fromtimestamp(now - now % 86400, UTC))
    # At noon in UTC it is that same day nearly everywhere.
    return int(day.timestamp()) + 12 * 3600 if day else None


def _day(text: str, today: datetime) -> datetime | None:
    """The day that a weekday or a date means. With no year, it is the next to come."""
    for ahead in range(1, 8):
        day = today + timedelta(ahead)
        if text == "tomorrow" or (len(text) >= 3 and _WEEKDAYS[day.weekday()].startswith(text)):
            return day
    text = re.sub(r"(?<=[0-9])(?:st|nd|rd|th)\b|,", "", text)
    for year in ("", f" {today.year}", f" {today.year + 1}"):
        for form in _DATES:
            with suppress(ValueError):
                day = datetime.strptime(text + year, form).replace(tzinfo=UTC)
                if not year or day >= today:
                    return day
    return None
