"""Putting a card together from the shipped weights and the measurements that match them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from offbelief.agents import registry
from offbelief.evaluation.cards.names import family_of, obl_level, runs_of, study_order, summary_of
from offbelief.evaluation.cards.store import Measurement, Score, digest_of, key_of, read_measurements
from offbelief.evaluation.cards.words import describe

#: People new to the game, and people who know the conventions of online play.
Audience = Literal["newcomers", "conventions"]
#: The points that `obl-conventional` must add, beside `conventional`, to be recommended in its place.
CONVENTIONAL_MARGIN = 1.0


@dataclass(frozen=True)
class AgentCard:
    """What has not been measured for these very weights is None or empty."""

    name: str
    players: int
    digest: str
    #: The name without its twin's suffix. A lobby need offer only the cards whose name is their family.
    family: str
    #: One sentence on what it is.
    summary: str
    #: A few sentences on how it plays, from `habits`.
    description: str
    self_play: Score | None
    #: An independently trained run of the same recipe, and the score beside it.
    twin: str | None
    cross_play: Score | None
    #: Scores beside stand-ins for people, by their names. This agent takes one seat, and the stand-in the others.
    beside: dict[str, Score]
    habits: dict[str, float | None]
    recommended_for: list[Audience]


@cache
def agent_cards() -> tuple[AgentCard, ...]:
    """A card for each shipped agent and table size, in the order in which to show them."""
    measurements = read_measurements()
    return tuple(
        card for players, digests in shipped_digests().items() for card in _cards(players, digests, measurements)
    )


def card_of(name: str, players: int) -> AgentCard | None:
    return next((card for card in agent_cards() if (card.name, card.players) == (name, players)), None)


def shipped_digests() -> dict[int, dict[str, str]]:
    """By table size, then by name."""
    digests: dict[int, dict[str, str]] = {}
    for listing in sorted(registry.shipped(), key=lambda listing: (listing.players, study_order(listing.name))):
        digests.setdefault(listing.players, {})[listing.name] = digest_of(listing)
    return digests


def teams_for(name: str, players: int, names: Collection[str]) -> dict[str, list[str]]:
    """The teams that a card reports, by the partner's name. Twins share their teams, so each is played once."""
    teams = {name: [name] * players}
    if twin := _twin_of(name, names):
        first, second = sorted((name, twin))
        teams[twin] = [first] + [second] * (players - 1)
    stand_in = "clone" if obl_level(name) else "conventional" if name == "obl-conventional" else None
    if stand_in and stand_in in names:
        teams[stand_in] = [name] + [stand_in] * (players - 1)
    return teams


def _twin_of(name: str, names: Collection[str]) -> str | None:
    return next((run for run in runs_of(family_of(name), names) if run != name), None)


def _cards(players: int, digests: Mapping[str, str], measurements: Mapping[str, Measurement]) -> list[AgentCard]:
    cards = {}
    for name, digest in digests.items():
        found = {
            partner: measurements[key]
            for partner, team in teams_for(name, players, digests).items()
            if (key := key_of([digests[member] for member in team])) in measurements
        }
        twin, habits = _twin_of(name, digests), found[name].habits if name in found else {}
        scores = {partner: measurement.score for partner, measurement in found.items()}
        cards[name] = AgentCard(
            name=name,
            players=players,
            digest=digest,
            family=family_of(name),
            summary=summary_of(name),
            description=describe(habits) if habits else "",
            self_play=scores.pop(name, None),
            twin=twin,
            cross_play=scores.pop(twin or "", None),
            beside=scores,
            habits=habits,
            recommended_for=[],
        )
    picks: dict[Audience, str | None] = {"newcomers": _for_newcomers(cards), "conventions": _for_conventions(cards)}
    return [
        replace(card, recommended_for=[audience for audience, pick in picks.items() if pick == name])
        for name, card in cards.items()
    ]


def _for_newcomers(cards: Mapping[str, AgentCard]) -> str:
    """The level that does best beside the clone of beginners; without that evidence, the strongest agent."""
    levels = [card for card in cards.values() if obl_level(card.name)]
    if levels and all("clone" in card.beside for card in levels):
        return max(levels, key=lambda card: card.beside["clone"].mean).name
    return "best"


def _for_conventions(cards: Mapping[str, AgentCard]) -> str | None:
    rules, learned = cards.get("conventional"), cards.get("obl-conventional")
    together = learned and learned.beside.get("conventional")
    if rules and rules.self_play and together and together.mean >= rules.self_play.mean + CONVENTIONAL_MARGIN:
        return "obl-conventional"
    return rules.name if rules else None
