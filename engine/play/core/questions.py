"""The shape of what an open item asks. It is worked out from the state, never stored."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.model.actions import Answer
from engine.model.playing import Pick
from engine.model.prompts import Completion, Needs, NeedsPicks
from engine.model.rolls import Stake
from engine.refusals import Refused
from engine.rulebook.schema.steps import Among, Effect, Step
from engine.values import Value

# The answers that the bot itself offers. Only their keys are stored.
ANSWERS = {
    "accept": "Accept",
    "refuse": "Refuse",
    "done": "Done",
    "withdraw": "Withdraw",
    "worked": "It worked",
    "not-yet": "Not yet",
    "roll": "Roll",
    "decline": "Decline",
    "stand": "Let it stand",
    "skip": "Skip me this scene",
    "write": "Write it…",
    "else": "Someone else…",
    "go": "Go on",
}
WRITTEN = ("write", "else")  # The answers that come with words.


class Choice(Value):
    key: str
    label: str
    then: tuple[Step, ...] = ()
    cost: tuple[Effect, ...] = ()
    literal: bool = False
    group: str = ""


def own_choices(*keys: str) -> tuple[Choice, ...]:
    return tuple(Choice(key, ANSWERS[key]) for key in keys)


def pick_of(who: str | None, choices: Sequence[Choice], *, by_gm: bool) -> Pick:
    return Pick(
        who, tuple(choice.label for choice in choices), by_gm, tuple(choice.key for choice in choices)
    )


class Question(Value):
    who: tuple[str | None, ...]  # The characters waited for. None is the GM.
    prompt: str = ""
    choices: tuple[Choice, ...] = ()
    least: int = 1
    most: int = 1
    among: Among | None = None
    bare: bool = False
    stakes: tuple[Stake, ...] = ()  # Only for a provisional roll.


def chosen(question: Question, answer: Answer) -> list[Choice]:
    """The choices that `answer` makes, if the question allows exactly those."""
    if answer.picks is None and question.most == 1:
        raise Needs(
            "Pick one.",
            [Completion(c.label, replace(answer, picks=(c.key,)), group=c.group) for c in question.choices],
        )
    if answer.picks is None:
        options = {choice.key: choice.label for choice in question.choices}
        raise NeedsPicks(f"Pick {how_many(question)}.", answer, options, confirm="Done")
    picks = [choice for choice in question.choices if choice.key in answer.picks]
    if len(set(answer.picks)) < len(answer.picks):
        raise Refused("Each pick must be a different one. Choose again.")
    if len(picks) < len(answer.picks):
        raise Refused("That isn't one of the choices now. Choose again from the card.")
    if not question.least <= len(picks) <= question.most:
        raise Refused(f"Pick {how_many(question)}, not {len(picks)}.")
    return picks


def how_many(question: Question) -> str:
    if question.least == question.most:
        return f"exactly {question.least}"
    if question.least == 0:
        return "any, or none" if question.most == len(question.choices) else f"up to {question.most}"
    return f"{question.least} to {question.most}"
