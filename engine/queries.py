"""All that the bot may ask of a state. Nothing here changes one: that is `engine.apply`."""

from engine.play.cast.by_hand import Nudge, nudges
from engine.play.cast.hiding import EVERYONE, HERE, PAST
from engine.play.cast.people import Person, people, person_of
from engine.play.cast.playbooks import ASK_WHICH
from engine.play.core.brinks import crises_of, crisis_roll
from engine.play.core.dropping import title
from engine.play.core.lookups import (
    SOMEONE_NEW,
    answers_for_self,
    hidden_namesakes,
    meant,
    not_oneself,
    or_played_by,
    speaks_for,
    stranger,
)
from engine.play.core.questions import ANSWERS, WRITTEN, Choice, Question, how_many
from engine.play.core.recent import expired
from engine.play.core.sides import is_out, standing, title_of, yet_to_act
from engine.play.core.speakers import speakers
from engine.play.draws.drawer import Drawer
from engine.play.draws.draws import ONLY, again, draw, draw_for, edited, ideas, offered, parts_of
from engine.play.moves.cutting_in.stakes import Openings, openings, roll_token, unseen_stakes
from engine.play.moves.cutting_in.waiting import duration
from engine.play.moves.known import UNNAMED, UNSAID, counters, playable
from engine.play.moves.resolving.choices import answerer, asking
from engine.play.moves.resolving.foresight import Outlook, if_picked, when_done
from engine.play.moves.rolling.landing import band_at, is_final, landed
from engine.play.moves.rolling.modifiers import bonus_sets
from engine.play.new_rules import differences, library_misfit, misfit
from engine.play.story.amending import corrected, may_change
from engine.play.story.clocks import shared_tracks
from engine.play.story.loyalties import loyal_to
from engine.play.story.narration import narrators, outdated, voice, with_words
from engine.play.story.relationships import may_decline, open_questions
from engine.play.story.seals import sealed, under_seal
from engine.play.story.session_zero import QUESTION, so_far
from engine.play.story.strangers import tags_about
from engine.play.using_draws import KEPT_BACK, becoming, may_use, told, worded
from engine.sheet.kind import People
from engine.sheet.kinds import KINDS
from engine.sheet.kinds.condition import penalties, stat_label
from engine.sheet.kinds.level import levels_to_spend
from engine.sheet.kinds.loyalty import ASKED, DECLARED, EARNED, loyalty
from engine.sheet.kinds.move import known, knows
from engine.sheet.kinds.relationship import answers
from engine.sheet.kinds.toll import tolls_of
from engine.sheet.kinds.track import level, top, track_of
from engine.sheet.reading import Sheets
from engine.sheet.resolving import intent

__all__ = [
    "ANSWERS",
    "ASKED",
    "ASK_WHICH",
    "DECLARED",
    "EARNED",
    "EVERYONE",
    "HERE",
    "KEPT_BACK",
    "KINDS",
    "ONLY",
    "PAST",
    "QUESTION",
    "SOMEONE_NEW",
    "UNNAMED",
    "UNSAID",
    "WRITTEN",
    "Choice",
    "Drawer",
    "Nudge",
    "Openings",
    "Outlook",
    "People",
    "Person",
    "Question",
    "Sheets",
    "again",
    "answerer",
    "answers",
    "answers_for_self",
    "asking",
    "band_at",
    "becoming",
    "bonus_sets",
    "corrected",
    "counters",
    "crises_of",
    "crisis_roll",
    "differences",
    "draw",
    "draw_for",
    "duration",
    "edited",
    "expired",
    "hidden_namesakes",
    "how_many",
    "ideas",
    "if_picked",
    "intent",
    "is_final",
    "is_out",
    "known",
    "knows",
    "landed",
    "level",
    "levels_to_spend",
    "library_misfit",
    "loyal_to",
    "loyalty",
    "may_change",
    "may_decline",
    "may_use",
    "meant",
    "misfit",
    "narrators",
    "not_oneself",
    "nudges",
    "offered",
    "open_questions",
    "openings",
    "or_played_by",
    "outdated",
    "parts_of",
    "penalties",
    "people",
    "person_of",
    "playable",
    "roll_token",
    "sealed",
    "shared_tracks",
    "so_far",
    "speakers",
    "speaks_for",
    "standing",
    "stat_label",
    "stranger",
    "tags_about",
    "title",
    "title_of",
    "told",
    "tolls_of",
    "top",
    "track_of",
    "under_seal",
    "unseen_stakes",
    "voice",
    "when_done",
    "with_words",
    "worded",
    "yet_to_act",
]
