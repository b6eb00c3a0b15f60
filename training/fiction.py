"""Fictitious transitions: redraw the mover's hand, try a few moves on that one deal, and let the others answer."""

import torch
from torch import Tensor

from offbelief.game.cards import IDENTITIES
from offbelief.game.compiled import Array, compiled, kernel
from offbelief.game.dice import Dice
from offbelief.game.knowledge import misplay_chance
from offbelief.game.state import COLOUR_CLUE, MAX_HAND, MAX_STRIKES, RANK_CLUE, State, States
from offbelief.models.hands import TRAITS, draw_grounded, draw_learned, reserve_draw
from offbelief.models.moves import best_move, make_move
from offbelief.models.outlook import look
from offbelief.training.luck import FACTS, HIDDEN_CARDS, add_hidden_facts
from offbelief.training.recipe import Learning
from offbelief.training.tables import Player, Positions, Tables, draw_move

#: Where the mover's hand comes from. With the true one this is plain self-play.
TRUE_HAND, GROUNDED, LEARNED = range(3)


class Fiction(Positions):
    """`branches` consecutive rows for each real table. The first tries the policy's best move."""

    def __init__(self, tables: Tables, learning: Learning, hands: int, luck_deals: int = 0) -> None:
        device, games, branches = tables.device, len(tables), learning.branches
        super().__init__(device, tables.encoder, games * branches)
        self.tables, self.learning, self.hands, self.luck_deals = tables, learning, hands, luck_deals
        self.moves = device.zeros(games, branches, dtype=torch.int64)
        #: How much each branch counts. All 0 where no hand could be drawn.
        self.weights = device.zeros(games, branches)
        #: Points that the recipe charges for the clues of each branch.
        self.costs = device.zeros(games * branches)
        #: A tensor, so that it can change between replays of a CUDA graph.
        self.temperature = device.zeros(1) + learning.branch_temperature
        #: How each table's deal differs from the mean of `luck_deals` others; see `offbelief.training.luck`.
        self.luck = device.zeros(games, HIDDEN_CARDS, FACTS)
        self._odds = device.zeros(games, IDENTITIES)
        self._no_belief = device.zeros(1, MAX_HAND, TRAITS)
        self._clue_costs = learning.colour_clue_cost, learning.rank_clue_cost

    def branch(self, advantages: Tensor, trait_weights: Tensor | None) -> None:
        tables, learning, run = self.tables, self.learning, self.device.run
        choice = tables.states, tables.anchors, advantages, tables.dice, self.moves, self.weights
        run(choose_moves, len(tables), *choice, self.temperature, learning.close_call, learning.gamble_weight)
        belief = self.hands, self._no_belief if trait_weights is None else trait_weights, self._odds
        luck = self.luck, self.luck_deals
        run(redraw, len(tables), tables.states, self.states, *belief, tables.dice, self.weights, *luck)
        run(try_moves, len(self), self.states, tables.anchors, self.moves, self.costs, *self._clue_costs)

    def answer(self, player: Player) -> None:
        """Play on to the first mover's next turn."""
        for offset in range(1, self.encoder.players):
            advantages = player(self, self.encode())
            args = self.states, self.tables.states, self.anchors, advantages, self.costs
            self.device.run(answer_moves, len(self), *args, offset, *self._clue_costs)


@kernel
def choose_moves(
    row: int,
    states: States,
    anchors: Array,
    advantages: Array,
    dice: Array,
    moves: Array,
    weights: Array,
    temperature: Array,
    close_call: float,
    gamble_weight: float,
) -> None:
    state, best = states[row], best_move(advantages[row], anchors[row])
    tried = 0
    for branch in range(moves.shape[1]):
        move = draw_move(advantages[row], anchors[row], tried, float(temperature[0]), dice[row]) if branch else best
        tried |= 1 << move
        moves[row, branch] = move
        # Close calls decide the policy, and gambles on the last strike are mostly noise. Neither weight looks at
        # the outcome, so neither adds bias.
        weights[row, branch] = 1 / (1 + (advantages[row, best] - advantages[row, move]) / close_call)
        if move < MAX_HAND and state.strikes == MAX_STRIKES - 1 and misplay_chance(state, move) > 0:
            weights[row, branch] *= gamble_weight


@compiled
def _draw(state: State, hands: int, trait_weights: Array, odds: Array, dice: Dice) -> bool:
    if hands == GROUNDED:
        return draw_grounded(state, dice)
    return hands == TRUE_HAND or draw_learned(state, trait_weights, odds, dice)


@kernel
def redraw(
    row: int,
    real: States,
    fiction: States,
    hands: int,
    trait_weights: Array,
    odds: Array,
    dice: Array,
    weights: Array,
    luck: Array,
    luck_deals: int,
) -> None:
    branches = weights.shape[1]
    first = row * branches
    fiction[first] = real[row]
    state, outlook, drawn = fiction[first], look(real[row]), True
    for card in range(HIDDEN_CARDS):
        for fact in range(FACTS):
            luck[row, card, fact] = 0
    # The last deal is the one that is played.
    for deal in range(luck_deals + 1):
        drawn = drawn and _draw(state, hands, trait_weights[row if hands == LEARNED else 0], odds[row], dice[row])
        if drawn and luck_deals:
            add_hidden_facts(luck[row], state, outlook, 1.0 if deal == luck_deals else -1 / luck_deals)
    if not drawn:
        # Falling back on the true hand would leak it, so the row is ended and counts for nothing.
        state.over = True
        for branch in range(branches):
            weights[row, branch] = 0
    for branch in range(1, branches):
        fiction[first + branch] = fiction[first]


@compiled
def _move_and_charge(state: State, anchors: Array, move: int, colour_cost: float, rank_cost: float) -> float:
    make_move(state, anchors, move)
    action_type = state.log[state.turn - 1].type
    return colour_cost * (action_type == COLOUR_CLUE) + rank_cost * (action_type == RANK_CLUE)


@kernel
def try_moves(
    row: int, fiction: States, anchors: Array, moves: Array, costs: Array, colour_cost: float, rank_cost: float
) -> None:
    table, branch = row // moves.shape[1], row % moves.shape[1]
    costs[row] = 0
    if not fiction[row].over:
        costs[row] = _move_and_charge(fiction[row], anchors[table], moves[table, branch], colour_cost, rank_cost)


@kernel
def answer_moves(
    row: int,
    fiction: States,
    real: States,
    anchors: Array,
    advantages: Array,
    costs: Array,
    offset: int,
    colour_cost: float,
    rank_cost: float,
) -> None:
    state = fiction[row]
    if not state.over:
        reserve_draw(state, real[row // (len(fiction) // len(real))].dealt + offset)
        move = best_move(advantages[row], anchors[row])
        costs[row] += _move_and_charge(state, anchors[row], move, colour_cost, rank_cost)
