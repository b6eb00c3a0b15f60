import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import torch
from positions import played_games
from typer.testing import CliRunner

from offbelief.agents import registry
from offbelief.agents.registry import load_agent
from offbelief.cli.main import app
from offbelief.errors import InputError
from offbelief.evaluation.cards import agent_cards, card_of
from offbelief.evaluation.cards.measure import measure_cards, missing_teams
from offbelief.evaluation.cards.page import cards_page
from offbelief.evaluation.cards.store import SEED, read_measurements, write_measurements
from offbelief.evaluation.match import evaluate
from offbelief.evaluation.reproduce import average
from offbelief.game.records import Record
from offbelief.models.checkpoint import Checkpoint

GAMES = 12


def forget():
    for function in (registry.shipped, registry.load_agent, agent_cards):
        function.cache_clear()


@pytest.fixture
def ship(tmp_path, monkeypatch):
    """An empty folder of weights, and a function that ships a slightly changed `obl-1` under any name."""
    source = registry.find("obl-1", 2).path
    monkeypatch.setattr(registry, "WEIGHTS", tmp_path)
    noise = torch.Generator().manual_seed(0)

    def ship(*names):
        for name in names:
            policy = Checkpoint.load(source).policy
            policy.move_head.bias += 0.05 * torch.randn(policy.move_head.bias.shape, generator=noise)
            about = {"method": "obl", "level": 1, "credit": "Some people" * (name == "clone")}
            (tmp_path / f"{name}.2p.safetensors").write_bytes(Checkpoint.create(policy, None, about).content)
        forget()

    forget()
    yield ship
    forget()


def mean_of(*names, seed=SEED):
    return evaluate([load_agent(name, 2) for name in names], games=GAMES, seed=seed).mean


def set_scores(means):
    entries = read_measurements()
    for key, entry in entries.items():
        entries[key] = replace(entry, score=replace(entry.score, mean=means.get(tuple(entry.agents), 0)))
    write_measurements(entries)
    forget()


def recommended(audience):
    return [card.name for card in agent_cards() if card.players == 2 and audience in card.recommended_for]


def test_a_card_holds_what_a_match_measures(ship):
    ship("obl-1", "obl-1.b", "clone")
    measure_cards(GAMES)
    card = card_of("obl-1", 2)
    assert card.digest == load_agent("obl-1", 2).digest
    assert card.self_play.mean == pytest.approx(mean_of("obl-1", "obl-1"))
    assert card.cross_play.mean == pytest.approx(mean_of("obl-1", "obl-1.b"))
    assert card.cross_play == card_of("obl-1.b", 2).cross_play
    assert card.beside["clone"].mean == pytest.approx(mean_of("obl-1", "clone"))
    assert card_of("random", 2).description.startswith("Most cards that it plays fail")
    assert "oldest unclued card" in card_of("conventional", 3).description
    assert f"| `obl-1` | {card.self_play.mean:.2f} ± " in cards_page()
    assert "`clone` is trained on: Some people" in cards_page()


def test_new_weights_lose_the_old_measurements_and_only_they_are_measured_again(ship, tmp_path):
    ship("obl-1", "obl-1.b")
    words = ["cards", "--games", str(GAMES), "--page", str(tmp_path / "agents.md")]
    assert CliRunner().invoke(app, words).exit_code == 0
    assert CliRunner().invoke(app, [*words, "--check"]).exit_code == 0
    entries = len(read_measurements())
    ship("obl-1.b")
    stale = card_of("obl-1.b", 2)
    assert (stale.self_play, stale.cross_play, stale.description) == (None, None, "")
    assert card_of("obl-1", 2).self_play
    assert list(missing_teams(GAMES).values()) == [["obl-1", "obl-1.b"], ["obl-1.b", "obl-1.b"]]
    assert "obl-1.b with obl-1.b" in str(CliRunner().invoke(app, [*words, "--check"]).exception)
    measure_cards(GAMES)
    assert (missing_teams(GAMES), len(read_measurements()), len(missing_teams(GAMES + 1))) == ({}, entries, entries)


def test_recommendations_follow_the_scores(ship):
    ship("obl-1", "obl-2", "best", "obl-conventional", "clone")
    assert (recommended("newcomers"), recommended("conventions")) == (["best"], ["conventional"])
    measure_cards(2)
    for beside, pick in ((21.99, "conventional"), (22, "obl-conventional")):
        set_scores({("conventional",) * 2: 21, ("obl-conventional", "conventional"): beside, ("obl-2", "clone"): 9})
        assert (recommended("newcomers"), recommended("conventions")) == (["obl-2"], [pick])


def test_newcomers_get_a_recommendation_at_every_table_size():
    assert [card.players for card in agent_cards() if "newcomers" in card.recommended_for] == [2, 3, 4, 5]


def test_a_damaged_file_is_named_and_can_be_made_again(ship, tmp_path):
    (tmp_path / "cards.json").write_text('{"measurements": [1]}')
    with pytest.raises(InputError, match="damaged"):
        agent_cards()
    measure_cards(2, fresh=True)
    assert card_of("random", 2).self_play.games == 2


def test_reading_cards_does_not_load_pytorch():
    code = "import sys, offbelief.evaluation.cards as c; print(len(c.agent_cards()) > 0, 'torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "True False\n"


def test_the_study_is_repeated_with_the_agents_at_hand(ship, tmp_path):
    ship("obl-1", "obl-1.b", "self-play", "clone")
    (tmp_path / "best.2p.safetensors").write_bytes((tmp_path / "obl-1.2p.safetensors").read_bytes())
    out = tmp_path / "study"
    recorded = tmp_path / "game.json"
    recorded.write_text(json.dumps(Record("ABC", played_games(3, 1, seed=1)[0]).to_json()))
    words = ["reproduce", "--games", str(GAMES), "--seed", "5", "--out", str(out), "--recorded", str(recorded)]
    printed = CliRunner().invoke(app, words).stdout
    assert "| `conventional` | 100.0 |" in printed
    results = json.loads((out / "results.json").read_text())
    rows = {row["method"]: row["cells"] for row in results["rows"]}
    assert set(rows) == {"obl-1", "self-play", "clone", "conventional", "random"}
    assert set(rows["self-play"]) == {"self-play", "clone", "conventional"}
    beside_clone = np.mean([mean_of(run, "clone", seed=5) for run in ("obl-1", "obl-1.b")])
    assert rows["obl-1"]["clone"]["mean"] == pytest.approx(beside_clone)
    assert results["matrix_agents"] == ["self-play", "obl-1", "obl-1.b"]
    assert rows["obl-1"]["cross-play"]["mean"] == results["matrix"][2][1] == mean_of("obl-1", "obl-1.b", seed=5)
    assert printed == (out / "table.md").read_text()
    assert f" {beside_clone:.2f} ± " in printed
    assert len(list(out.glob("*.png"))) == 4


def test_a_cells_error_covers_both_decks_and_runs():
    scores = np.array([20, 22, 24, 26])
    decks_only = scores.std(ddof=1) / 2
    assert average({("a", "c"): scores, ("b", "c"): scores}).sem == pytest.approx(decks_only)
    assert average({("a", "c"): scores, ("b", "c"): scores - 10}).sem == pytest.approx(np.hypot(decks_only, 5))
