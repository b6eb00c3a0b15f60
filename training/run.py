"""A training run: each level's policy, then a belief fitted to it, then its score and its checkpoint.

A run lives in a folder. Started again with the same recipe and seed, it goes on from its last save, and ends with the
weights that it would have had without the break.
"""

import hashlib
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.utils.tensorboard import SummaryWriter

from offbelief.agents.learned import LearnedAgent
from offbelief.agents.protocol import Agent
from offbelief.agents.registry import load_agent_or_file
from offbelief.errors import InputError
from offbelief.evaluation.match import evaluate
from offbelief.files import write_atomically
from offbelief.game.dice import check_seed
from offbelief.models.checkpoint import Checkpoint
from offbelief.models.networks import BeliefNetwork
from offbelief.training.cluster import Cluster
from offbelief.training.devices import Device
from offbelief.training.learner import Learner
from offbelief.training.level import Workshop, level_of
from offbelief.training.recipe import Level, Recipe
from offbelief.training.stages import Stage, run_stage, writing_to

SCORE_SEED = 0


@dataclass(frozen=True)
class Progress:
    stage: Stage
    step: int
    #: Over all stages of the run, counting those that were done before a resume.
    run_step: int
    run_steps: int
    #: Means since the last report; docs/training.md explains each.
    metrics: dict[str, float]


def train(
    recipe: Recipe,
    *,
    seed: int,
    out: Path,
    device: Device,
    cluster: Cluster | None = None,
    start: Agent | None = None,
    on_progress: Callable[[Progress], object] = lambda progress: None,
    on_checkpoint: Callable[[Path, Checkpoint], object] = lambda path, checkpoint: None,
) -> list[Path]:
    """Returns the checkpoints, lowest level first. To stop a run, raise from a callback.

    `start` stands in for `recipe.start`, which is otherwise loaded as a name or a path. `on_checkpoint` also hears of
    levels that were finished before a resume.
    """
    check_seed(seed)
    start = start or load_agent_or_file(recipe.start or "random", recipe.players)
    run = _Run(Workshop(recipe, device, cluster or Cluster()), seed, out, start, on_progress)
    numbers = range(level_of(start) + 1, level_of(start) + 1 + len(recipe.level))
    is_single = recipe.method == "self-play" and len(recipe.level) == 1
    paths = [out / f"{recipe.name if is_single else f'{recipe.name}-{number}'}.safetensors" for number in numbers]
    # All are read first, so that a clash with another run's top level costs no training.
    finished = [run.finished(path) for path in paths]
    # A folder may hold several runs, and each needs its own curves.
    run.writer = run.open_log(out / "tensorboard" / paths[0].stem)
    with run.writer or nullcontext(), torch.random.fork_rng(devices=[]):
        below, belief = start, run.start_belief
        for number, level, path, kept in zip(numbers, recipe.level, paths, finished, strict=True):
            checkpoint = kept or run.train_level(path, number, level, below, belief)
            below, belief = LearnedAgent(path.stem, checkpoint), checkpoint.belief
            run.mark_done(number)
            on_checkpoint(path, checkpoint)
    return paths


class _Run:
    def __init__(
        self, workshop: Workshop, seed: int, out: Path, start: Agent, on_progress: Callable[[Progress], object]
    ) -> None:
        self.workshop, self.recipe, self.cluster = workshop, workshop.recipe, workshop.cluster
        self.seed, self.out, self.start, self.on_progress = seed, out, start, on_progress
        self.identity = hashlib.sha256(f"{self.recipe.to_toml()} {seed} {start.digest}".encode()).hexdigest()
        self.start_belief = workshop.belief_of(start)
        self.start_belief_steps = workshop.start_belief_steps(start)
        self.steps_done = 0
        self.writer: SummaryWriter | None = None

    def open_log(self, folder: Path) -> SummaryWriter | None:
        def make_folder() -> None:
            with writing_to(self.out):
                folder.mkdir(parents=True, exist_ok=True)

        self.cluster.from_leader(make_folder)
        return SummaryWriter(str(folder), flush_secs=10) if self.cluster.leads else None

    def finished(self, path: Path) -> Checkpoint | None:
        def read() -> bytes | None:
            with writing_to(self.out):
                return Checkpoint.load(path).content if path.exists() else None

        content = self.cluster.from_leader(read)
        checkpoint = Checkpoint.from_bytes(content) if content else None
        if checkpoint and checkpoint.about.get("run") != self.identity:
            raise InputError(
                f"{path} comes from another recipe or seed and will not be replaced; choose another folder"
            )
        return checkpoint

    def mark_done(self, number: int) -> None:
        self.steps_done = self._steps_through(number - level_of(self.start))
        if self.cluster.leads:
            # The second dot is for what a kill left of a save in the making.
            saves = f".{self.recipe.name}-{number}.*"
            for save in [*self.out.glob(saves), *self.out.glob(f".{saves}")]:
                save.unlink()

    def train_level(
        self, path: Path, number: int, level: Level, below: Agent, belief: BeliefNetwork | None
    ) -> Checkpoint:
        workshop, belief_rate = self.workshop, self.recipe.learning.belief_learning_rate
        torch.manual_seed(int(np.random.SeedSequence([self.seed, number]).generate_state(1)[0]))
        seconds, steps_before = 0.0, self.steps_done
        if below is self.start and self.start_belief_steps:
            watcher = workshop.belief_learner(below, None)
            seconds += self._stage(Stage(number - 1, "belief", self.start_belief_steps, belief_rate), watcher, number)
            belief = watcher.network

        learner = workshop.policy_learner(below, belief, level)
        seconds += self._stage(Stage(number, "policy", level.steps, level.learning_rate), learner, number)
        agent = LearnedAgent(path.stem, Checkpoint.create(learner.target, None, {}))
        watcher = workshop.belief_learner(agent, belief)
        seconds += self._stage(Stage(number, "belief", level.belief_steps, belief_rate), watcher, number)
        about = self._describe(agent, number, below, seconds, self.steps_done - steps_before)

        def store() -> bytes:
            content = Checkpoint.create(agent.checkpoint.policy, watcher.network, about).content
            with writing_to(self.out):
                write_atomically(path, content)
            return content

        return Checkpoint.from_bytes(self.cluster.from_leader(store))

    def _describe(self, agent: Agent, number: int, below: Agent, seconds: float, steps: int) -> dict[str, Any]:
        recipe = self.recipe
        team = [agent] * recipe.players
        result = evaluate(team, games=recipe.score_games, seed=SCORE_SEED, threads=torch.get_num_threads())
        if self.writer:
            self.writer.add_scalar("self_play_score", result.mean, number)
        spent = {"seconds": round(seconds, 1), "states": steps * recipe.learning.batch}
        totals = {f"total_{key}": round(value + _total(below, f"total_{key}"), 1) for key, value in spent.items()}
        return {
            "method": recipe.method,
            "level": number,
            "recipe": recipe.to_toml(),
            "seed": self.seed,
            "run": self.identity,
            "parent": {"name": Path(below.name).name, "digest": below.digest},
            "compute": {"device": self.workshop.device.description, "processes": self.cluster.size, **spent, **totals},
            "score": {key: getattr(result, key) for key in ("games", "seed", "mean", "sem", "convention_gap")},
        }

    def _stage(self, stage: Stage, learner: Learner, building: int) -> float:
        def report(step: int, metrics: dict[str, float]) -> None:
            run_step = self.steps_done + step
            if self.writer:
                for name, value in metrics.items():
                    self.writer.add_scalar(f"{stage.part}/{name}", value, run_step)
            self.on_progress(Progress(stage, step, run_step, self._steps_through(len(self.recipe.level)), metrics))

        save = self.out / f".{self.recipe.name}-{building}.{stage.part}-{stage.level}.safetensors"
        seconds = run_stage(
            stage, learner, seed=self.seed, save=save, identity=self.identity, cluster=self.cluster, report=report
        )
        self.steps_done += stage.steps
        return seconds

    def _steps_through(self, levels: int) -> int:
        return self.start_belief_steps + sum(level.steps + level.belief_steps for level in self.recipe.level[:levels])


def _total(agent: Agent, key: str) -> float:
    """What the levels up to `agent` cost. An uploaded checkpoint may say anything there."""
    compute = agent.checkpoint.about.get("compute") if isinstance(agent, LearnedAgent) and level_of(agent) else None
    total = compute.get(key) if isinstance(compute, dict) else None
    return total if isinstance(total, int | float) and 0 <= total < 1e30 else 0
