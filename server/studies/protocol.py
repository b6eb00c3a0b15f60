"""A study's protocol: everything that a researcher decides, and its TOML form."""

import tomllib
from collections import Counter
from difflib import get_close_matches
from typing import Annotated, Any, Self

from pydantic import Field, StringConstraints, ValidationError, model_validator
from pydantic_core import ErrorDetails

from offbelief.agents.registry import SEARCH
from offbelief.errors import InputError
from offbelief.evaluation.planner import MAX_PARTICIPANTS, Design
from offbelief.game.state import MAX_PLAYERS, MIN_PLAYERS
from offbelief.server.games.bots import MIN_SEARCH_DELAY
from offbelief.server.studies.questions import (
    DEFAULT_BACKGROUND,
    DEFAULT_CLOSING,
    DEFAULT_QUIZ,
    DEFAULT_SURVEY,
    Line,
    Part,
    Prose,
    Question,
    QuizQuestion,
    in_words,
)
from offbelief.server.tables import Aid

MAX_PROTOCOL_BYTES = 200_000
#: The id under which the final preference is stored.
PREFERENCE = "preference"
NO_PREFERENCE = "No preference"

AgentName = Annotated[str, StringConstraints(pattern=r"^[\w.+-]{1,100}$"), in_words("one agent's name")]
Code = Annotated[
    str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{1,40}$"), in_words("up to 40 letters, digits and dashes")
]


class Protocol(Part):
    title: Line
    consent: Prose = Field(description="What people agree to. Plain text; a blank line starts a paragraph.")
    debrief: Prose = "Thank you for taking part."
    partners: list[AgentName] = Field(min_length=1, max_length=8, description="The agents to compare.")
    design: Design = Field(
        default="within", description="within: everybody meets every partner. between: each meets one."
    )
    players: int = Field(
        default=2, ge=MIN_PLAYERS, le=MAX_PLAYERS, description="The partner takes all the other seats."
    )
    games_per_partner: int = Field(default=3, ge=1, le=50)
    practice_games: int = Field(default=1, ge=0, le=5)
    practice_partner: AgentName = "conventional"
    tutorial: bool = True
    participants: int | None = Field(
        default=None, ge=1, le=MAX_PARTICIPANTS, description="The study is full at this many."
    )
    dropout_minutes: float = Field(
        default=30, gt=0, le=43_200, description="After this much silence a place is offered anew."
    )
    bot_delay: float = Field(default=1.5, ge=0, le=30, description="Seconds before each move of a partner.")
    aids: list[Aid] = Field(
        default=["notes", "holder_view", "step_back"], max_length=10, description="Any but the coach."
    )
    id_parameter: str = Field(
        default="PROLIFIC_PID", pattern=r"^\w{1,40}$", description="The link's field for people's ids."
    )
    require_id: bool = Field(default=False, description="Refuse people whose link holds no id.")
    completion_code: Code | None = Field(default=None, description="By default, a random one.")
    preference: Line = "Which partner would you rather play with again?"
    background: list[Question] = Field(default=DEFAULT_BACKGROUND, max_length=50, description="Asked after consent.")
    quiz: list[QuizQuestion] = Field(
        default=DEFAULT_QUIZ, max_length=50, description="Repeated until all answers are right."
    )
    survey: list[Question] = Field(
        default=DEFAULT_SURVEY, max_length=50, description="Asked after each partner's games."
    )
    closing: list[Question] = Field(
        default=DEFAULT_CLOSING, max_length=50, description="Asked with the final preference."
    )

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        names = {
            "partners": self.partners,
            "background": [question.id for question in self.background],
            "quiz": [question.id for question in self.quiz],
            "survey": [question.id for question in self.survey],
            "closing": [PREFERENCE, *(question.id for question in self.closing)],
        }
        for part, used in names.items():
            for name, times in Counter(used).items():
                if times > 1:
                    raise ValueError(f"{name!r} appears twice in {part}")
        if "coach" in self.aids:
            raise ValueError("a study has no coach; take it out of aids")
        if any(name.endswith(SEARCH) for name in self.partners) and self.bot_delay < MIN_SEARCH_DELAY:
            raise ValueError(f"with a searching partner, bot_delay must be {MIN_SEARCH_DELAY:g} or more to hide it")
        return self

    @property
    def blocks(self) -> int:
        return len(self.partners) if self.design == "within" else 1

    @property
    def games(self) -> int:
        """For one participant, practice included."""
        return self.practice_games + self.blocks * self.games_per_partner

    @property
    def agents(self) -> list[str]:
        return list(dict.fromkeys([*self.partners, *[self.practice_partner] * bool(self.practice_games)]))


def read_protocol(content: bytes) -> Protocol:
    """From the bytes of a TOML file."""
    if len(content) > MAX_PROTOCOL_BYTES:
        raise InputError(f"a study file may take up to {MAX_PROTOCOL_BYTES:,} bytes")
    try:
        return Protocol.model_validate(tomllib.loads(content.decode("utf-8-sig")))
    except UnicodeDecodeError as error:
        raise InputError("the file is not UTF-8 text; save it as UTF-8") from error
    except ValidationError as error:
        raise InputError("; ".join(_explain(fault) for fault in error.errors()[:5])) from error
    except ValueError as error:
        raise InputError(f"not valid TOML: {error}") from error
    except RecursionError as error:
        raise InputError("not valid TOML: it is nested too deeply") from error


def _explain(fault: ErrorDetails) -> str:
    place = " ".join(str(part + 1) if isinstance(part, int) else part[:40] for part in fault["loc"])
    if fault["type"] == "extra_forbidden":
        name, nested = str(fault["loc"][-1])[:40], len(fault["loc"]) > 1
        if nested and name in Protocol.model_fields:
            return f"{place}: unknown field; move {name!r} above the first [table] of the file"
        fields: dict[str, Any] = Question.model_fields | QuizQuestion.model_fields
        near = get_close_matches(name, fields if nested else Protocol.model_fields, 1)
        return f"{place}: unknown field" + "".join(f"; did you mean {field!r}?" for field in near)
    message = fault["msg"].removeprefix("Value error, ")
    return f"{place}: {message}" if place else message
