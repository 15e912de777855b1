"""Saved data of format 2, as plain JSON, brought up to format 3."""

import re
from typing import Any

from engine.text import fold

Json = dict[str, Any]
_GM_PICKS = {"Let it stand": "stand", "Skip me this scene": "skip"}


def from_format_2(data: Any) -> Any:
    if isinstance(data, list):
        return [from_format_2(each) for each in data]
    if not isinstance(data, dict):
        return data
    data = {key: from_format_2(value) for key, value in data.items()}
    if isinstance(data.get("what"), str) and "character" in data:
        return _delta(data)
    if isinstance(data.get("characters"), list) and ("open" in data or "recent" in data):
        _give_keys(data)
    return data


def _delta(old: Json) -> Json:
    """A format 2 `changed` or `marked` event as a delta, which is now both."""
    if old.get("is") == "marked":
        on = bool(old.pop("on", True))
        old |= {"is": "changed", "key": old.get("key", ""), "before": int(not on), "after": int(on)}
    if old["what"] == "tag-refused":
        return old | {"what": "tag", "after": 0, "cut": 1}
    if old["what"] == "move":
        return old | {"name": old.get("key", "")}
    return old | {"what": "bonus"} if old["what"] == "uses" else old


def _give_keys(state: Json) -> None:
    """Give keys to answers and to a move just learned, which format 2 matched by their words."""
    sheets, finished = _dicts(state["characters"]), _dicts(state.get("recent"))
    ids = {fold(str(sheet.get("name"))): sheet.get("id") for sheet in sheets}
    for move in _dicts([*_dicts(state.get("open")), *(each.get("move") for each in finished)]):
        for pick in (line for line in _dicts(move.get("story")) if isinstance(line.get("labels"), list)):
            labels = [str(label) for label in pick["labels"]]
            if pick.get("by_gm") and labels[:1] and labels[0] in _GM_PICKS:
                pick |= {"labels": [], "keys": [_GM_PICKS[labels[0]]]}
            else:
                pick["keys"] = _numbers(move, labels) or [ids.get(fold(each), _key(each)) for each in labels]
    for delta in (
        d for each in finished for trace in _dicts([each.get("trace")]) for d in _dicts(trace.get("deltas"))
    ):
        if delta.get("what") == "move":
            sheet = next((sheet for sheet in sheets if sheet.get("id") == delta["character"]), {})
            taught = [
                entry.get("move") for entry in _dicts(sheet.get("moves")) if entry.get("source") == "gm"
            ]
            delta["key"] = key if (key := _key(str(delta["name"]))) in taught or not taught else taught[-1]


def _numbers(move: Json, labels: list[str]) -> list[str]:
    """The places of these labels among the options of the first question in a move's band that has them."""
    offers = [offer.get("change") for offer in _dicts(move.get("offers")) if offer.get("taken")]
    added = [option for change in _dicts(offers) for option in _dicts(change.get("options"))]
    outcomes = _dicts([move.get("outcomes")])
    waiting: list[Any] = [*(each.get(str(move.get("band", "then"))) for each in outcomes), offers]
    while waiting:
        part = waiting.pop(0)
        if isinstance(part, dict) and part.get("is") == "ask" and part.get("options"):
            offered = [option.get("label") for option in (*_dicts(part["options"]), *added)]
            if all(label in offered for label in labels):
                return [str(offered.index(label)) for label in labels]
        waiting += part.values() if isinstance(part, dict) else part if isinstance(part, list) else ()
    return []


def _key(name: str) -> str:
    return re.sub(r"\W+", "-", fold(name)).strip("-")


def _dicts(value: object) -> list[Json]:
    """The dicts in a list. Anything else is damage, which is left for the decoder to report."""
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []
