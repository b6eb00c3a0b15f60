"""What the learners may and may not see."""

import numpy as np
import pytest
import torch
from sampled_states import own_positions

from offbelief.agents.registry import load_agent
from offbelief.agents.rollouts import imagine
from offbelief.game import batch
from offbelief.game.state import COLOUR_CLUE
from offbelief.models.hands import TRAITS
from offbelief.training.cluster import Cluster
from offbelief.training.devices import Device
from offbelief.training.fiction import GROUNDED, LEARNED, Fiction
from offbelief.training.level import Workshop
from offbelief.training.recipe import Learning, Level, Recipe
from offbelief.training.tables import agent_player


def learner_for(below, *, learning=None, luck_deals=2, **settings):
    torch.manual_seed(0)
    recipe = Recipe((Level(1, 1, luck_deals=luck_deals),), learning=learning or Learning(batch=128), **settings)
    workshop = Workshop(recipe, Device(), Cluster())
    agent = load_agent(below, recipe.players)
    learner = workshop.policy_learner(agent, workshop.belief_of(agent), recipe.level[0])
    learner.tables.deal(1, 0, agent_player(load_agent("conventional", recipe.players)))
    return learner


def step_with_other_true_hands(learner, *, swap):
    """The fictitious games and the gradient of one step."""
    states = learner.tables.states.on_host()
    if swap:
        states["deck"] = imagine(batch.views_of(states), None, hands=1)["deck"][:, 0]
    learner.step(0.0, Cluster())
    return learner.fiction.states.bytes, torch.cat([weights.grad.flatten() for weights in learner.trained.parameters()])


@pytest.mark.parametrize(("below", "players"), [("random", 2), ("random", 5), ("obl-1", 2), ("obl-3", 2)])
def test_obl_learns_the_same_whatever_the_true_hand_and_deck(below, players):
    first, second = (step_with_other_true_hands(learner_for(below, players=players), swap=swap) for swap in (0, 1))
    assert all(map(torch.equal, first, second))
    assert first[1].abs().sum() > 0


def test_self_play_does_depend_on_the_true_hand():
    first, second = (
        step_with_other_true_hands(learner_for("random", method="self-play"), swap=swap) for swap in (0, 1)
    )
    assert not any(map(torch.equal, first, second))


def test_a_level_draws_from_the_belief_fitted_to_the_level_below():
    assert learner_for("random").fiction.hands == GROUNDED
    learner = learner_for("obl-2")
    fitted = load_agent("obl-2", 2).checkpoint.belief.state_dict()
    assert all(torch.equal(fitted[name], weights) for name, weights in learner.belief.state_dict().items())

    # A belief that is sure of 4s shows up in the hands that are drawn.
    learner.belief.head.bias[3] += 30
    real = batch.views_of(learner.tables.states.on_host())
    learner.step(0.0, Cluster())
    drawn = learner.fiction.states.on_host()[:: learner.learning.branches]
    early = np.flatnonzero(real["turn"] < 6)
    ranks = np.array([drawn[row].deck[own_positions(real[row])] % 5 + 1 for row in early])
    assert (ranks == 4).mean() > 0.6


def test_a_row_with_no_drawable_hand_is_dropped_and_counted():
    learner = learner_for("obl-1")
    states = learner.tables.states.on_host()
    fives = np.int64(1 << 9)  # the one red 5
    states["held"]["possible"][7] = fives
    learner.step(0.0, Cluster())
    assert learner.fiction.weights[7].sum() == 0
    assert learner.take_metrics()["dropped"] == pytest.approx(1 / 128)


@pytest.mark.parametrize("players", [2, 4])
def test_branches_share_their_deal_and_each_seat_its_draw(players):
    tables = learner_for("random", players=players).tables
    fiction = Fiction(tables, Learning(), LEARNED)
    noise = torch.Generator().manual_seed(0)
    tables.encode()
    fiction.branch(torch.randn(tables.anchors.shape, generator=noise), torch.zeros(len(tables), 5, TRAITS))
    assert (fiction.moves.sort().values.diff() > 0).all()
    fiction.answer(lambda positions, features: torch.randn(positions.anchors.shape, generator=noise))
    compared = 0
    for real, branches in zip(tables.states.on_host(), fiction.states.on_host().reshape(-1, 3), strict=True):
        assert (branches["deck"][:, : real.dealt] == branches["deck"][0, : real.dealt]).all()
        for turn in range(real.turn + 1, real.turn + players if real.dealt + players <= 50 else 0):
            drawers = [state for state in branches if state.turn > turn and state["log"]["type"][turn] < COLOUR_CLUE]
            drawn_before = [(state["log"]["type"][real.turn : turn] < COLOUR_CLUE).sum() for state in drawers]
            assert len({state.deck[real.dealt + n] for state, n in zip(drawers, drawn_before, strict=True)}) <= 1
            compared += len(set(drawn_before)) > 1
    assert compared > 10


@pytest.mark.parametrize(("below", "players"), [("random", 2), ("random", 4), ("obl-2", 2)])
def test_luck_averages_to_nothing_in_every_position(below, players):
    learner = learner_for(below, players=players, learning=Learning(batch=32))
    fiction, features = learner.fiction, learner.tables.encode().float()
    belief = learner.belief(features) if learner.belief else None
    deals = []
    for _ in range(1000):
        fiction.branch(torch.zeros(learner.tables.anchors.shape), belief)
        deals.append(fiction.luck.clone())
    luck = torch.stack(deals)
    assert (luck.mean(0).abs() <= 5 * luck.std(0) / len(luck) ** 0.5 + 1e-6).all()
    assert luck[:, :, : learner.tables.encoder.hand_size, 0].std() > 0.2


def test_pricing_luck_takes_noise_out_of_the_targets():
    losses = []
    for luck_deals in (0, 12):
        learner = learner_for("obl-1", luck_deals=luck_deals)
        prices = torch.optim.Adam(learner.luck.parameters(), 0.01) if learner.luck else None
        for step in range(200):
            learner.trained.zero_grad()
            learner.gather()
            if prices:
                prices.step()
            if step == 100:
                learner.sums.zero_()
        losses.append(learner.sums[learner.metric_names.index("advantage_loss")])
    assert losses[1] < 0.8 * losses[0]


def test_other_play_gives_each_seat_its_own_colours():
    labels = learner_for("random", method="self-play", colours="relabelled").tables.states.on_host()["suit_labels"]
    assert (np.sort(labels[:, :10].reshape(-1, 5)) == np.arange(5)).all()
    assert (labels[:, :5] != labels[:, 5:10]).any(axis=1).mean() > 0.9


def test_the_level_below_answers_at_its_share_of_the_tables():
    learner = learner_for("conventional", learning=Learning(batch=128, share_beside_below=0.25))
    features = learner.tables.encode()
    answers = learner.partner(learner.tables, features)
    assert torch.equal(answers[:32], agent_player(load_agent("conventional", 2))(learner.tables, features)[:32])
    assert torch.equal(answers[32:], learner.player(learner.tables, features)[32:])
