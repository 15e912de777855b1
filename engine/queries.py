"""All that the bot may ask of a state. Nothing here changes one: that is `engine.apply`."""

# ruff: noqa: F401, I001
# mypy: implicit-reexport

# What is on a sheet.
from engine.sheet.kind import People
from engine.sheet.kinds import KINDS
from engine.sheet.kinds.condition import penalties, stat_label
from engine.sheet.kinds.level import levels_to_spend
from engine.sheet.kinds.loyalty import ASKED, DECLARED, EARNED, loyalty
from engine.sheet.kinds.move import known, knows
from engine.sheet.kinds.relationship import relationships_of
from engine.sheet.kinds.toll import tolls_of
from engine.sheet.kinds.track import level, top, track_of
from engine.sheet.reading import Sheets
from engine.sheet.resolving import intent
from engine.play.cast.by_hand import nudges
from engine.play.moves.known import UNNAMED, UNSAID, counters, playable, pools, table_pools
from engine.play.story.loyalties import loyal_to
from engine.play.story.relationships import may_decline, open_questions

# Who is meant, and who may act or speak.
from engine.play.who.lookups import SOMEONE_NEW, hidden_namesakes, meant, not_oneself, or_played_by, stranger
from engine.play.who.authority import answers_for_self, speaks_for
from engine.play.who.speakers import speakers
from engine.play.cast.hiding import EVERYONE, HERE, PAST
from engine.play.cast.people import Person, people, person_of
from engine.play.cast.playbooks import ASK_WHICH
from engine.play.story.strangers import tags_about

# What an open item asks.
from engine.play.open_items import question
from engine.play.core.brinks import crises_of, crisis_roll
from engine.play.core.questions import ANSWERS, WRITTEN, Choice, Question, how_many
from engine.play.taking_back.dropping import title
from engine.play.moves.resolving.choices import answerer, asking
from engine.play.story.session_zero import QUESTION, so_far

# What a move will do, and what could still change it.
from engine.play.moves.cutting_in.stakes import Openings, openings, roll_token, unseen_stakes
from engine.play.moves.cutting_in.waiting import duration
from engine.play.moves.resolving.foresight import Outlook, if_picked, when_done
from engine.play.moves.rolling.landing import band_at, is_final, landed
from engine.play.moves.rolling.modifiers import bonus_sets
from engine.play.taking_back.recent import expired

# Fights.
from engine.play.who.sides import fight_title, is_out, still_fighting, yet_to_act

# The story, and who may read it.
from engine.play.story.amending import corrected, may_change
from engine.play.story.clocks import shared_tracks
from engine.play.story.narration import narrators, outdated, voice, with_words
from engine.play.story.seals import sealed, under_seal

# Drawing from a game's tables.
from engine.play.draws.drawer import Drawer
from engine.play.draws.draws import ONLY, again, draw, draw_for, edited, ideas, offered, parts_of
from engine.play.using_draws import KEPT_BACK, becoming, may_use, monsters, told, worded
from engine.play.draws.draws import readied

# Whether a new file of the game fits.
from engine.play.new_rules import differences, library_misfit, misfit
