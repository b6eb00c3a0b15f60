"""The page of the manual that lists the shipped agents."""

from collections.abc import Mapping, Sequence
from typing import Any

from offbelief.agents.registry import find
from offbelief.evaluation.cards.card import CONVENTIONAL_MARGIN, AgentCard, agent_cards
from offbelief.evaluation.cards.store import SEED, Score
from offbelief.evaluation.reports import MISSING, markdown_table, percent, with_error

_AUDIENCES = {"newcomers": "newcomers", "conventions": "players who know the beginner conventions"}

_INTRODUCTION = f"""\
# Agents

<!-- Written by `offbelief cards --page docs/agents.md`. -->

Scores are means ± standard errors on {{games}} decks of seed {SEED}, which no training or tuning uses, with 0 for a
strike-out. `offbelief eval A B --games N --seed {SEED}` repeats one. *Cross-play* is the score with the twin, a run of
the same recipe from an independent seed; at larger tables the first run takes one seat and its twin the others.
[Analysis](analysis.md) defines the convention gap and the habits behind each description.

The lobby recommends to newcomers the OBL level that scores most beside `clone`, or `best` at tables that have no
`clone`. To players who know the conventions it recommends `obl-conventional` if that scores at least
{CONVENTIONAL_MARGIN:g} point more beside `conventional` than `conventional` does with itself, and otherwise
`conventional`. Both partners are stand-ins: no recommendation has been tested with people."""


def cards_page() -> str:
    cards = agent_cards()
    counts = sorted({card.self_play.games for card in cards if card.self_play}) or [0]
    games = f"{counts[0]:,}" if len(counts) == 1 else f"{counts[0]:,} to {counts[-1]:,}"
    parts = [_INTRODUCTION.format(games=games), "## What they are", _descriptions(cards)]
    for players in sorted({card.players for card in cards}):
        parts += [f"## Scores with {players} players", *_scores([card for card in cards if card.players == players])]
    return "\n\n".join([*parts, *_training(cards)]) + "\n"


def _descriptions(cards: Sequence[AgentCard]) -> str:
    families: dict[str, list[AgentCard]] = {}
    for card in cards:
        if card.name == card.family:
            families.setdefault(card.name, []).append(card)
    return markdown_table(
        ["Agent", "Players", "What it is", "How it plays, at its smallest table"],
        (
            [f"`{name}`", ", ".join(str(card.players) for card in sizes), sizes[0].summary, sizes[0].description]
            for name, sizes in families.items()
        ),
    )


def _scores(cards: Sequence[AgentCard]) -> list[str]:
    partners = sorted({partner for card in cards for partner in card.beside})
    rows = []
    for card in cards:
        own, gap = card.self_play, card.habits.get("convention_gap")
        shares = [f"{own.perfect:.1%}", f"{own.strike_outs:.1%}"] if own else [MISSING] * 2
        repeated = card.twin is not None and card.twin == card.family and _is_its_twins_twin(card, cards)
        rows.append(
            [
                f"`{card.name}`",
                _score(own),
                f"see `{card.twin}`" if repeated else _score(card.cross_play),
                *(_score(card.beside.get(partner)) for partner in partners),
                *shares,
                percent(gap),
            ]
        )
    beside = [f"Beside `{partner}`" for partner in partners]
    header = ["Agent", "Self-play", "Cross-play", *beside, "Perfect", "Strike-outs", "Convention gap"]
    picks = [f"`{card.name}` to {_AUDIENCES[audience]}" for card in cards for audience in card.recommended_for]
    return [markdown_table(header, rows), *([f"Recommended: {'; '.join(picks)}."] if picks else [])]


def _is_its_twins_twin(card: AgentCard, cards: Sequence[AgentCard]) -> bool:
    return any(other.name == card.twin and other.twin == card.name for other in cards)


def _score(score: Score | None) -> str:
    return with_error(score.mean, score.sem) if score else MISSING


def _training(cards: Sequence[AgentCard]) -> list[str]:
    learned = [(card, about) for card in cards if (about := find(card.name, card.players).about)]
    if not learned:
        return []
    header = ["Agent", "Players", "Method", "Seed", "States", "Minutes", "Device", "SHA-256"]
    table = markdown_table(
        header, ([f"`{c.name}`", str(c.players), *_making(a), f"`{c.digest[:12]}`"] for c, a in learned)
    )
    note = (
        "States and minutes include every level below. The runs used different processors, so compare their states.\n"
        "Each checkpoint carries its whole recipe: "
        '`offbelief.agents.registry.find(name, players).about["recipe"]`.'
    )
    credits = [f"`{card.name}` is trained on: {about['credit']}" for card, about in learned if about.get("credit")]
    return ["## Training", note, table, *credits]


def _making(about: Mapping[str, Any]) -> list[str]:
    compute = about.get("compute", {})
    method = about.get("method", MISSING)
    if method in ("obl", "best-response") and "level" in about:
        method += f", level {about['level']}"
    states, seconds = compute.get("total_states"), compute.get("total_seconds")
    return [
        method,
        str(about.get("seed", MISSING)),
        MISSING if states is None else f"{states / 1e6:,.1f} million",
        MISSING if seconds is None else f"{seconds / 60:,.1f}",
        compute.get("device", MISSING),
    ]
