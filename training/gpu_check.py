"""Checking a GPU against the CPU, and timing both."""

import time
from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor

from offbelief.game.cards import IDENTITIES
from offbelief.game.dice import seeded_dice
from offbelief.models.encoder import Encoder
from offbelief.models.hands import TRAITS, fit_hand
from offbelief.training.devices import Device
from offbelief.training.fiction import GROUNDED, LEARNED, Fiction
from offbelief.training.recipe import Learning
from offbelief.training.tables import Positions, Tables, deal_some

#: Float sums differ in their last bits between devices, so a draw that falls on a boundary may too.
_TOLERATED_SHARE = 0.002


def trace(device: Device, encoder: Encoder, *, games: int, turns: int) -> dict[str, Tensor]:
    """Run every training kernel on fixed inputs, and return what each left behind, with one row for each table."""
    noise = np.random.default_rng(0)

    def normal(*shape: int) -> Tensor:
        return torch.from_numpy(noise.standard_normal(shape, np.float32)).to(device.torch)

    def player(positions: Positions, features: Tensor) -> Tensor:
        scores = normal(len(positions), encoder.moves)
        scores[:, : encoder.hand_size] -= 1.5  # fewer plays make longer games
        return scores

    tables = _dealt_tables(device, encoder, games)
    for _ in range(turns):
        tables.play_on(player(tables, tables.encode()), temperature=0.0, blunders=0.1)
    tables.encode()
    found = {"rules": tables.states.bytes, "encoder": tables.features, "legal moves": tables.anchors}
    weights = normal(games, encoder.hand_size, TRAITS) * 0.3
    gradients, losses = torch.zeros_like(weights), device.zeros(games, 2)
    device.run(fit_hand, games, tables.states, weights, device.zeros(games, IDENTITIES), gradients, losses)
    found["belief gradient"] = gradients
    for name, hands in (("grounded branches", GROUNDED), ("learned branches", LEARNED)):
        fiction = Fiction(tables, Learning(), hands, luck_deals=2)
        fiction.branch(normal(games, encoder.moves), weights)
        fiction.answer(player)
        found[name], found[f"luck of {name}"] = fiction.states.bytes, fiction.luck
    return {name: tensor.cpu().reshape(games, -1).float() for name, tensor in found.items()}


def disagreements(device: Device, encoder: Encoder, *, games: int, turns: int) -> list[str]:
    """The parts in which `device` differs from the CPU."""
    expected, found = (trace(place, encoder, games=games, turns=turns) for place in (Device(), device))
    differing = {name: (~found[name].isclose(expected[name], atol=1e-4).all(1)).float().mean() for name in expected}
    return [f"{name} ({share:.1%} of tables)" for name, share in differing.items() if share > _TOLERATED_SHARE]


def encoded_steps_per_second(device: Device, encoder: Encoder, *, games: int, seconds: float = 2.0) -> float:
    """Random legal moves, each followed by a full encoding."""
    tables, flat = _dealt_tables(device, encoder, games), device.zeros(games, encoder.moves)

    def turn() -> None:
        tables.write_features()
        tables.play_on(flat, temperature=1.0, blunders=0.0)

    return games * _calls_per_second(device.repeatedly(turn), lambda: flat.sum().item(), seconds)


def _calls_per_second(work: Callable[[], None], wait: Callable[[], object], seconds: float) -> float:
    for _ in range(10):
        work()
    wait()
    calls, began = 0, time.perf_counter()
    while time.perf_counter() - began < seconds:
        for _ in range(10):
            work()
        wait()
        calls += 10
    return calls / (time.perf_counter() - began)


def _dealt_tables(device: Device, encoder: Encoder, games: int) -> Tables:
    tables = Tables(device, encoder, games, relabel=True)
    tables.dice = device.records(seeded_dice(0, games))
    device.run(deal_some, games, tables.states, tables.dice, encoder.players, tables.relabel, -1)
    return tables
