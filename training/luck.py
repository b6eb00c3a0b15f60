"""Taking the luck of a redrawn deal out of its targets, by a control variate.

A deal's *luck* is how its hidden cards differ from those of other deals from the same belief: say, that a doubtful card
is playable this time. That averages to 0 in every position, so subtracting any multiple of it leaves the mean of a
target as it was. A small network learns the multiples that leave the least noise.
"""

from torch import Tensor, nn
from torch.nn import functional

from offbelief.game.cards import IDENTITY_CARDS, RANKS
from offbelief.game.compiled import Array, compiled
from offbelief.game.state import EMPTY, MAX_HAND, State, card_at
from offbelief.models.encoder import Encoder
from offbelief.models.moves import KINDS, MOVES_PER_HAND
from offbelief.models.networks import own_cards
from offbelief.models.outlook import Outlook

#: The mover's slots, then the top of the deck.
_NEXT_DRAWS = 2
HIDDEN_CARDS = MAX_HAND + _NEXT_DRAWS
FACTS = 10
_WIDTH = 32
#: Play, discard and clue.
_MOVE_KINDS = KINDS + 1
_DRAW_SCALE = 0.2


@compiled
def add_hidden_facts(facts: Array, state: State, outlook: Outlook, share: float) -> None:
    """Add `share` times what is true of each hidden card to `facts`, of shape (HIDDEN_CARDS, FACTS)."""
    for slot in range(state.hand_size):
        position = card_at(state, state.seat, slot).position
        if position != EMPTY:
            _add_card(facts[slot], outlook, state.deck[position], share)
    for draw in range(min(_NEXT_DRAWS, len(state.deck) - state.dealt)):
        _add_card(facts[MAX_HAND + draw], outlook, state.deck[state.dealt + draw], share)


@compiled
def _add_card(facts: Array, outlook: Outlook, identity: int, share: float) -> None:
    cards, ranks_above = IDENTITY_CARDS[identity], RANKS - 1 - identity % RANKS
    playable, critical = outlook.playable & cards, outlook.critical & cards
    facts[0] += share * (playable != 0)
    facts[1] += share * (outlook.useless & cards != 0)
    facts[2] += share * (critical != 0)
    facts[3] += share * (critical != 0) * ranks_above / 2
    facts[4] += share * (outlook.one_away & cards != 0)
    facts[5] += share * (outlook.visible & cards != 0)
    facts[6] += share * (outlook.unlocking & playable != 0)
    facts[7] += share * (playable != 0) * (ranks_above == 0)
    facts[8] += share * (outlook.visible & playable != 0)
    facts[9] += share * (outlook.useless & cards == 0) * ranks_above / 4


class LuckNetwork(nn.Module):
    """Prices a deal's luck for each move. It serves training only, and is no part of a checkpoint."""

    def __init__(self, encoder: Encoder, trunk_width: int) -> None:
        super().__init__()
        self.encoder = encoder
        self.context = nn.Linear(trunk_width, _WIDTH)
        self.card = nn.Linear(encoder.scope_width("own"), _WIDTH)
        self.card_prices = nn.Linear(_WIDTH, KINDS * FACTS)
        self.draw_prices = nn.Linear(trunk_width, _MOVE_KINDS * _NEXT_DRAWS * FACTS)
        for parameter in (*self.card_prices.parameters(), *self.draw_prices.parameters()):
            parameter.data *= 0.01

    def forward(self, hidden: Tensor, features: Tensor, luck: Tensor, moves: Tensor) -> Tensor:
        """The points that `luck` adds to each of `moves`. `hidden` is the output of the policy's trunk."""
        games, size = len(features), self.encoder.hand_size
        cards = (self.card(own_cards(self.encoder, features)) + self.context(hidden)[:, None]).relu_()
        # A card's luck counts only for the moves that play or discard it; pricing it for the rest gained nothing.
        by_slot = (self.card_prices(cards).view(games, size, KINDS, FACTS) * luck[:, :size, None]).sum(3)
        by_move = functional.pad(by_slot.transpose(1, 2), (0, MAX_HAND - size)).reshape(games, MOVES_PER_HAND)
        from_hand = functional.pad(by_move, (0, 1)).gather(1, moves.clamp(max=MOVES_PER_HAND))
        by_kind = (self.draw_prices(hidden).view(games, _MOVE_KINDS, -1) * luck[:, None, MAX_HAND:].flatten(2)).sum(2)
        points: Tensor = from_hand + _DRAW_SCALE * by_kind.gather(1, (moves // MAX_HAND).clamp(max=KINDS))
        return points
