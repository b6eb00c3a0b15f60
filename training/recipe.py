"""Recipes: small TOML files that say what to train. They count steps, not minutes, so a seed repeats a run."""

import dataclasses
import json
import math
import re
import tomllib
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from offbelief.agents.registry import SEARCH
from offbelief.errors import InputError
from offbelief.game.batch import check_table
from offbelief.models.encoder import COLOUR_FREE_GROUPS, COLOUR_GROUPS, Encoder
from offbelief.models.networks import Shape

RECIPES = Path(__file__).parent / "recipes"
MAX_LEVELS = 100
MAX_RECIPE_CHARACTERS = 100_000

Table = TypeVar("Table")


def _between(low: float, high: float, default: Any = dataclasses.MISSING) -> Any:
    return field(default=default, metadata={"range": (low, high)})


@dataclass(frozen=True)
class Level:
    steps: int = _between(1, 10**9)
    #: Steps that fit a belief to this level once it is trained.
    belief_steps: int = _between(1, 10**9)
    learning_rate: float = _between(0, 1, 1.5e-3)
    #: The share of its points that a game keeps after a strike-out. Beside random play nearly every game ends in one.
    strike_out_keeps: float = _between(0, 1, 0.0)
    #: Further deals that each redrawn one is compared with, to take its luck out of the targets. Only OBL redraws.
    luck_deals: int = _between(0, 64, 0)


@dataclass(frozen=True)
class Learning:
    """docs/training.md explains each setting."""

    batch: int = _between(8, 1 << 20, 512)
    branches: int = _between(2, 4, 3)
    branch_temperature: float = _between(0, 100, 0.07)
    play_temperature: float = _between(0, 100, 0.01)
    advantage_weight: float = _between(0, 1000, 40.0)
    close_call: float = _between(1e-6, 1000, 0.1)
    gamble_weight: float = _between(1e-6, 1, 0.05)
    target_rate: float = _between(1e-6, 1, 0.1)
    weight_decay: float = _between(0, 10, 0.02)
    share_beside_below: float = _between(0, 1, 0.0)
    colour_clue_cost: float = _between(0, 25, 0.0)
    rank_clue_cost: float = _between(0, 25, 0.0)
    belief_learning_rate: float = _between(0, 1, 3e-3)
    belief_temperature: float = _between(0, 100, 0.01)


@dataclass(frozen=True)
class Recipe:
    level: tuple[Level, ...]
    name: str = "obl"
    method: Literal["obl", "self-play", "best-response"] = "obl"
    players: int = 2
    colours: Literal["hidden", "shared", "relabelled"] = "hidden"
    #: Level 0: an agent's name or a checkpoint's path. By default, uniformly random play.
    start: str = ""
    #: Steps that fit a belief to `start`, unless it brings one.
    start_belief_steps: int = _between(1, 10**9, 2000)
    #: Self-play games behind the score that each checkpoint carries.
    score_games: int = _between(2, 10**6, 4000)
    network: Shape = field(default_factory=Shape)
    belief_network: Shape = field(default_factory=lambda: Shape(128, 0, 96))
    learning: Learning = field(default_factory=Learning)

    def __post_init__(self) -> None:
        check_table(self.players)
        if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,39}", self.name):
            raise InputError("a recipe's name must be up to 40 lower-case letters, digits, hyphens and underscores")
        if not 1 <= len(self.level) <= MAX_LEVELS:
            raise InputError(f"a recipe needs from 1 to {MAX_LEVELS} [[level]] tables")
        if self.start.endswith(SEARCH):
            raise InputError("an agent with search is too slow to train on; start from it without +search")

    @property
    def encoder(self) -> Encoder:
        if self.colours == "hidden":
            return Encoder(self.players)
        return Encoder(self.players, COLOUR_FREE_GROUPS + COLOUR_GROUPS, clues_by_value=True)

    def adapted(self, *, levels: int | None = None, players: int | None = None, start: str | None = None) -> "Recipe":
        """With fewer levels the first and the last are kept; with more, the last is repeated.

        A new `start` leaves out the first level, whose steps and rate are meant for an untrained network.
        """
        builds_on = start not in (None, "", "random")
        plan = self.level[1:] if builds_on and not self.start and len(self.level) > 1 else self.level
        count = len(self.level) if levels is None else levels
        plan = (*plan[: min(count, len(plan)) - 1], *[plan[-1]] * max(count - len(plan) + 1, 1))
        if count == 1 and not builds_on:
            plan = self.level[:1]
        players = self.players if players is None else players
        return dataclasses.replace(self, level=plan, players=players, start=start or self.start)

    def scaled(self, factor: float) -> "Recipe":
        """The same recipe with `factor` times the steps."""

        def scale(steps: int) -> int:
            return max(1, round(steps * factor))

        levels = (
            dataclasses.replace(level, steps=scale(level.steps), belief_steps=scale(level.belief_steps))
            for level in self.level
        )
        return dataclasses.replace(self, level=tuple(levels), start_belief_steps=scale(self.start_belief_steps))

    def to_toml(self) -> str:
        """Every setting, so that the text keeps its meaning if a default changes."""

        def lines(table: dict[str, Any]) -> str:
            plain = {key: value for key, value in table.items() if not isinstance(value, dict | tuple)}
            return "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in plain.items())

        settings = dataclasses.asdict(self)
        tables = [f"[{key}]\n{lines(value)}" for key, value in settings.items() if isinstance(value, dict)]
        return "\n".join([lines(settings), *tables, *(f"[[level]]\n{lines(level)}" for level in settings["level"])])


def parse_recipe(text: str) -> Recipe:
    if len(text) > MAX_RECIPE_CHARACTERS:
        raise InputError(f"a recipe may take up to {MAX_RECIPE_CHARACTERS:,} characters")
    try:
        settings = tomllib.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise InputError(f"the recipe is not valid TOML: {error}") from error
    return _build(Recipe, settings, "")


def shipped_recipes() -> list[str]:
    return sorted(path.stem for path in RECIPES.glob("*.toml"))


def load_recipe(name_or_path: str) -> Recipe:
    path = RECIPES / f"{name_or_path}.toml" if name_or_path in shipped_recipes() else Path(name_or_path)
    try:
        with path.open(encoding="utf-8") as file:
            return parse_recipe(file.read(MAX_RECIPE_CHARACTERS + 1))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}; the shipped recipes are {', '.join(shipped_recipes())}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text; save it as UTF-8") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def _build(kind: type[Table], table: object, prefix: str) -> Table:
    if not isinstance(table, dict):
        raise InputError(f"{prefix.rstrip('.')} must be a table")
    fields = {entry.name: entry for entry in dataclasses.fields(kind)}  # type: ignore[arg-type]
    for key in table.keys() - fields.keys():
        hint = "".join(f"; did you mean {near!r}?" for near in get_close_matches(key[:40], fields, 1))
        raise InputError(f"unknown setting {prefix + key[:40]!r}{hint}")
    settings = {}
    for key, hint in get_type_hints(kind).items():
        if key in table:
            settings[key] = _convert(hint, table[key], prefix + key)
            low, high = fields[key].metadata.get("range", (None, None))
            if low is not None and not low <= settings[key] <= high:
                raise InputError(f"{prefix}{key} must be between {low:,} and {high:,}")
        elif fields[key].default is fields[key].default_factory:
            raise InputError(f"the setting {prefix + key!r} is missing")
    return kind(**settings)


def _convert(hint: Any, value: object, where: str) -> Any:
    if dataclasses.is_dataclass(hint) and isinstance(hint, type):
        return _build(hint, value, f"{where}.")
    if get_origin(hint) is tuple:
        if not isinstance(value, list):
            raise InputError(f"write each {where} as a [[{where}]] table")
        return tuple(_build(get_args(hint)[0], entry, f"{where}.") for entry in value)
    if get_origin(hint) is Literal:
        if value not in get_args(hint):
            raise InputError(f"{where} must be one of {', '.join(get_args(hint))}")
        return value
    if hint is float and type(value) is int and abs(value) < 2**53:
        value = float(value)
    if type(value) is not hint or (isinstance(value, float) and not math.isfinite(value)):
        raise InputError(f"{where} must be { {int: 'a whole number', float: 'a number', str: 'text'}[hint] }")
    return value
