"""Whole runs, on tiny networks."""

import dataclasses
import errno
import json
import signal
import subprocess
import sys
import time

import pytest
import torch
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from offbelief.agents.registry import load_agent
from offbelief.errors import InputError
from offbelief.models.checkpoint import Checkpoint
from offbelief.models.networks import PolicyNetwork
from offbelief.training import pacing, stages
from offbelief.training.cluster import Cluster
from offbelief.training.devices import Device
from offbelief.training.level import Workshop
from offbelief.training.recipe import load_recipe, parse_recipe, shipped_recipes
from offbelief.training.run import train

TINY = """
score_games = 20
start_belief_steps = 3
network = { width = 16, depth = 1, card_width = 8 }
belief_network = { width = 8, depth = 0, card_width = 8 }
learning = { batch = 16 }
level = [{ steps = 12, belief_steps = 8 }, { steps = 12, belief_steps = 8, luck_deals = 2 }]
"""
tiny = parse_recipe(TINY)


def weights(path):
    checkpoint = Checkpoint.load(path)
    return torch.cat([each.flatten() for net in (checkpoint.policy, checkpoint.belief) for each in net.parameters()])


def offbelief(*args, launcher=()):
    return [sys.executable, *launcher, "-m", "offbelief", *map(str, args)]


def fit(recipe, minutes, out):
    workshop, start = Workshop(recipe, Device(), Cluster()), load_agent(recipe.start or "random", recipe.players)
    return pacing.fit_to_minutes(workshop, start, minutes, out=out, began=time.monotonic())


def test_a_run_writes_a_chain_of_described_checkpoints(tmp_path):
    paths = train(tiny, seed=3, out=tmp_path, device=Device())
    assert sorted(path.name for path in tmp_path.iterdir()) == ["obl-1.safetensors", "obl-2.safetensors", "tensorboard"]
    first, second = map(Checkpoint.load, paths)
    assert second.about["parent"] == {"name": "obl-1", "digest": first.digest}
    assert (parse_recipe(second.about["recipe"]), second.about["seed"], second.about["level"]) == (tiny, 3, 2)
    assert second.about["compute"]["total_states"] == 2 * 20 * 16
    assert second.about["score"]["games"] == 20
    assert "policy/value_loss" in EventAccumulator(str(tmp_path / "tensorboard/obl-1")).Reload().Tags()["scalars"]

    with pytest.raises(InputError, match="another recipe or seed"):
        train(tiny, seed=4, out=tmp_path, device=Device())
    assert Checkpoint.load(paths[0]).digest == first.digest
    other_seed = train(tiny, seed=4, out=tmp_path / "other", device=Device())
    assert not torch.equal(weights(other_seed[0]), weights(paths[0]))

    (added,) = train(tiny.adapted(levels=1, start=str(paths[1])), seed=3, out=tmp_path, device=Device())
    assert (added.name, Checkpoint.load(added).about["parent"]["digest"]) == ("obl-3.safetensors", second.digest)
    assert sorted(path.name for path in (tmp_path / "tensorboard").iterdir()) == ["obl-1", "obl-3"]

    paths[0].unlink()
    with pytest.raises(InputError, match=r"obl-2\.safetensors comes from another"):
        train(tiny, seed=4, out=tmp_path, device=Device(), on_progress=pytest.fail)


@pytest.mark.parametrize("about", [{"level": 2, "compute": "lots"}, {"level": 2, "compute": {"total_states": "9"}}])
def test_a_start_whose_description_is_odd_still_trains(about, tmp_path):
    start = Checkpoint.create(PolicyNetwork(tiny.encoder, tiny.network), None, about)
    (path := tmp_path / "odd.safetensors").write_bytes(start.content)
    (made,) = train(tiny.adapted(levels=1, start=str(path)), seed=1, out=tmp_path, device=Device())
    assert Checkpoint.load(made).about["compute"]["total_states"] == (3 + 20) * 16


@pytest.mark.parametrize("start", ["clone", "obl-1", "other-play"])
def test_any_shipped_agent_can_be_level_0(start, tmp_path):
    (made,) = train(tiny.adapted(levels=1, start=start), seed=1, out=tmp_path, device=Device())
    assert Checkpoint.load(made).about["parent"] == {"name": start, "digest": load_agent(start, 2).digest}


def test_a_folder_that_cannot_be_written_is_a_clear_error(tmp_path, monkeypatch):
    (file := tmp_path / "file").write_text("mine")
    for out in (file, tmp_path / ("long" * 100)):
        with pytest.raises(InputError, match="cannot write to"):
            train(tiny, seed=1, out=out, device=Device())
        with pytest.raises(InputError, match="cannot write to"):
            fit(tiny, 1, out)
    assert file.read_text() == "mine"

    def full_disk(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(InputError, match="No space left"):
        train(tiny, seed=1, out=tmp_path, device=Device())


def test_each_timed_run_in_a_folder_keeps_its_counts_and_replaces_no_file(tmp_path, monkeypatch):
    (tmp_path / "recipe.toml").write_text(TINY)
    (tmp_path / "other.safetensors").touch()
    runs = [(tiny, 1), (tiny, 2), (tiny.adapted(start="conventional"), 1)]
    monkeypatch.setattr(pacing, "time_steps", lambda workshop: (0.01, 0.01))
    counts = [fit(recipe, minutes, tmp_path) for recipe, minutes in runs]
    assert counts[1].level[0].steps == pytest.approx(2 * counts[0].level[0].steps, rel=0.1)
    monkeypatch.setattr(pacing, "time_steps", pytest.fail)
    assert [fit(recipe, minutes, tmp_path) for recipe, minutes in runs] == counts
    assert (tmp_path / "recipe.toml").read_text() == TINY


def test_a_run_stopped_again_and_again_ends_with_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(stages, "SAVE_EVERY", 5)
    monkeypatch.setattr(stages, "REPORT_EVERY", 1)
    recipe = dataclasses.replace(tiny, start="conventional")
    expected = train(recipe, seed=1, out=tmp_path / "whole", device=Device())
    reports = []

    def stop_often(progress):
        reports.append(progress.run_step)
        if len(reports) % 7 == 0:
            raise KeyboardInterrupt

    for stops in range(30):
        try:
            found = train(recipe, seed=1, out=tmp_path / "broken", device=Device(), on_progress=stop_often)
            break
        except KeyboardInterrupt:
            assert stops < 29
    assert stops >= 5
    assert set(reports) == set(range(1, 44))
    assert torch.equal(weights(found[-1]), weights(expected[-1]))


def test_a_level_added_later_is_the_level_that_one_longer_run_gives(tmp_path):
    _, whole = train(tiny, seed=1, out=tmp_path / "whole", device=Device())
    (first,) = train(tiny.adapted(levels=1), seed=1, out=tmp_path, device=Device())
    (added,) = train(tiny.adapted(levels=1, start=str(first)), seed=1, out=tmp_path, device=Device())
    assert torch.equal(weights(added), weights(whole))


def test_a_killed_command_resumes(tmp_path):
    (recipe := tmp_path / "tiny.toml").write_text(TINY.replace("steps = 12", "steps = 150"))
    command = offbelief("train", "recipe", recipe, "--threads", 1, "--device", "cpu", "--out")
    with subprocess.Popen([*command, tmp_path / "killed"]) as process:
        while not list(tmp_path.glob("killed/.*.safetensors")):
            assert process.poll() is None
            time.sleep(0.01)
        process.kill()
    assert not (tmp_path / "killed/obl-2.safetensors").exists()
    for folder in ("killed", "whole"):
        subprocess.run([*command, tmp_path / folder], check=True)
    assert torch.equal(*(weights(tmp_path / folder / "obl-2.safetensors") for folder in ("killed", "whole")))


def test_ctrl_c_says_how_to_go_on(tmp_path):
    (recipe := tmp_path / "tiny.toml").write_text(TINY.replace("steps = 12", "steps = 100_000"))
    command = offbelief("train", "recipe", recipe, "--threads", 1, "--device", "cpu", "--out", tmp_path)
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        next(line for line in process.stderr if "Level 1 policy" in line)
        process.send_signal(signal.SIGINT)
        rest = process.stderr.read()
    assert process.returncode != 0
    assert "The same command resumes" in rest
    assert "Traceback" not in rest


def test_torchrun_trains_across_two_processes(tmp_path):
    (recipe := tmp_path / "tiny.toml").write_text(TINY)
    launcher = ["-m", "torch.distributed.run", "--nproc-per-node", "2", "--standalone", "--local-addr", "127.0.0.1"]
    command = offbelief("train", "recipe", recipe, "--device", "cpu", "--out", tmp_path, launcher=launcher)
    command += ["--from", "conventional", "--minutes", "0.005", "--levels", "2", "--seed", "2", "--players", "2"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.stdout.count("obl-2.safetensors: self-play") == 1, done.stderr
    assert Checkpoint.load(tmp_path / "obl-2.safetensors").about["compute"]["processes"] == 2


def test_minutes_pick_the_counts_and_the_checkpoints_play(tmp_path):
    command = offbelief("train", "obl", "--levels", 2, "--minutes", 0.02, "--players", 3, "--out", tmp_path)
    subprocess.run(command, check=True)
    top = tmp_path / "obl-2.safetensors"
    digest, counts = Checkpoint.load(top).digest, load_recipe(str(tmp_path / "recipe.toml"))
    assert parse_recipe(Checkpoint.load(top).about["recipe"]) == counts
    assert counts.level[0].steps < load_recipe("obl").level[0].steps
    subprocess.run(command, check=True)
    played = subprocess.run(offbelief("eval", top, top, "random", "--games", 5, "--json"), capture_output=True)
    assert json.loads(played.stdout)["checkpoints"] == [digest, digest, "random-1"]


@pytest.mark.parametrize("name", shipped_recipes())
def test_every_shipped_recipe_runs(name, tmp_path):
    recipe = load_recipe(name)
    recipe = dataclasses.replace(
        recipe.adapted(levels=min(2, len(recipe.level))).scaled(1e-9),
        score_games=2,
        network=tiny.network,
        learning=dataclasses.replace(recipe.learning, batch=8),
    )
    paths = train(recipe, seed=1, out=tmp_path, device=Device())
    assert [Checkpoint.load(path).policy.encoder for path in paths] == [recipe.encoder] * len(recipe.level)


def test_a_level_of_obl_learns_to_play(tmp_path):
    recipe = parse_recipe(
        "score_games = 200\nnetwork.width = 64\nlearning.batch = 128\n"
        "level = [{ steps = 800, belief_steps = 1, learning_rate = 3e-3 }]"
    )
    score = Checkpoint.load(*train(recipe, seed=1, out=tmp_path, device=Device())).about["score"]
    assert score["mean"] > 10  # random play scores 0
    assert score["convention_gap"] < 6
