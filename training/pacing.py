"""Turning a number of minutes into step counts, by timing a few steps on this machine."""

import hashlib
import itertools
import statistics
import time
from pathlib import Path

import torch

from offbelief.agents.learned import LearnedAgent
from offbelief.agents.protocol import Agent
from offbelief.errors import InputError
from offbelief.evaluation.match import evaluate
from offbelief.files import write_atomically
from offbelief.models.checkpoint import Checkpoint
from offbelief.models.networks import BeliefNetwork, PolicyNetwork
from offbelief.training.cluster import Cluster
from offbelief.training.learner import Learner
from offbelief.training.level import Workshop
from offbelief.training.recipe import Recipe, load_recipe
from offbelief.training.stages import writing_to

_TIMED_STEPS = 30
#: The median step leaves out saves, new deals and the optimiser's occasional work.
_OVERHEAD = 1.07
_SECONDS_PER_SCORED_GAME = 6e-4
#: Start-up may eat into the minutes, but not so far that nothing is learned.
_LEAST_SHARE = 0.5


def fit_to_minutes(workshop: Workshop, start: Agent, minutes: float, *, out: Path, began: float) -> Recipe:
    """The recipe, scaled to end `minutes` after `began` (by `time.monotonic`).

    The result is kept in `out`, and is used again when the same run is resumed.
    """
    recipe, cluster = workshop.recipe, workshop.cluster
    if not 0 < minutes <= 100_000:
        raise InputError("--minutes must be above 0 and at most 100,000")
    heading = f"# Recipe {hashlib.sha256(recipe.to_toml().encode()).hexdigest()[:12]}, scaled to {minutes:g} minutes.\n"
    path, kept = cluster.from_leader(lambda: _find_record(out, heading))
    if kept:
        return kept

    policy_step, belief_step = time_steps(workshop)
    planned = sum(level.steps * policy_step + level.belief_steps * belief_step for level in recipe.level)
    planned += workshop.start_belief_steps(start) * belief_step
    scoring = len(recipe.level) * recipe.score_games * _SECONDS_PER_SCORED_GAME
    left = max(minutes * 60 - (time.monotonic() - began) - scoring, minutes * 60 * _LEAST_SHARE)

    def record() -> Recipe:
        scaled = recipe.scaled(left / (planned * _OVERHEAD))
        with writing_to(out):
            write_atomically(path, (heading + scaled.to_toml()).encode())
        return scaled

    return cluster.from_leader(record)


def _find_record(out: Path, heading: str) -> tuple[Path, Recipe | None]:
    """This run's record, or a free name for it: `recipe.toml` may be another run's, or the user's own."""
    with writing_to(out):
        out.mkdir(parents=True, exist_ok=True)
        for path in out.glob("recipe*.toml"):
            if path.read_bytes().startswith(heading.encode()):
                return path, load_recipe(str(path))
        names = itertools.chain(["recipe.toml"], (f"recipe-{number}.toml" for number in itertools.count(2)))
        return next(out / name for name in names if not (out / name).exists()), None


def time_steps(workshop: Workshop) -> tuple[float, float]:
    """Seconds for one step of a policy, and one of a belief. This also compiles all that a run needs."""
    recipe = workshop.recipe
    with torch.random.fork_rng(devices=[]):
        belief = BeliefNetwork(recipe.encoder, recipe.belief_network)
        agent = LearnedAgent("untrained", Checkpoint.create(PolicyNetwork(recipe.encoder, recipe.network), None, {}))
        evaluate([agent] * recipe.players, games=1, seed=0)
        policy_learner = workshop.policy_learner(agent, belief, recipe.level[-1])
        belief_learner = workshop.belief_learner(agent, belief)
    return _median_step(policy_learner, workshop.cluster), _median_step(belief_learner, workshop.cluster)


def _median_step(learner: Learner, cluster: Cluster) -> float:
    learner.tables.deal(0, 0, learner.player)
    learner.optimiser.skip_warm_up()
    times = []
    for _ in range(_TIMED_STEPS):
        began = time.perf_counter()
        learner.step(0.0, cluster)
        learner.take_metrics()  # waits for a GPU
        times.append(time.perf_counter() - began)
    return statistics.median(times)
