"""The policy and belief networks: small feed-forward nets over the encoder's rows."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from offbelief.errors import InputError
from offbelief.game.state import MAX_HAND
from offbelief.models.encoder import Encoder
from offbelief.models.hands import TRAITS
from offbelief.models.moves import KINDS

_VALUE_SCALE = 2.0
_ONEDNN_ROWS = 16


@dataclass(frozen=True)
class Shape:
    width: int = 256
    #: Residual layers after the first.
    depth: int = 1
    #: Units of the head that is shared across cards.
    card_width: int = 128

    def __post_init__(self) -> None:
        if not (1 <= self.width <= 4096 and 0 <= self.depth <= 16 and 1 <= self.card_width <= 1024):
            raise InputError("a network's width must be 1-4096, its depth 0-16 and its card_width 1-1024")


class Linear(nn.Linear):
    def forward(self, input: Tensor) -> Tensor:
        if torch.is_inference_mode_enabled() and input.is_cpu and len(input) >= _ONEDNN_ROWS and _USE_ONEDNN:
            product: Tensor = torch.ops.mkldnn._linear_pointwise(input, self.weight, self.bias, "none", [], "")
            return product
        return super().forward(input)


# PyTorch sends float32 products to MKL, which leaves AVX-512 unused on AMD processors and then takes twice as long.
_USE_ONEDNN = torch.backends.cpu.get_cpu_capability() == "AVX512" and torch.backends.mkldnn.is_available()  # type: ignore[no-untyped-call]


def _quiet(inputs: int, outputs: int) -> Linear:
    """An output layer that starts near zero."""
    layer = Linear(inputs, outputs)
    layer.weight.data *= 0.1
    layer.bias.data.zero_()
    return layer


def own_cards(encoder: Encoder, features: Tensor) -> Tensor:
    """The columns of the mover's cards, as (games, slots, columns)."""
    return features[:, encoder.own_start : encoder.other_start].reshape(len(features), encoder.hand_size, -1)


def _join(cards: Tensor, context: Tensor) -> Tensor:
    # Adding in place spares the largest allocation, but under autograd it would cost a copy.
    return (cards + context if cards.requires_grad else cards.add_(context)).relu_()


class Trunk(nn.Module):
    def __init__(self, inputs: int, shape: Shape) -> None:
        super().__init__()
        sizes = [inputs] + [shape.width] * shape.depth
        self.layers = nn.ModuleList(
            nn.Sequential(Linear(size, shape.width), nn.LayerNorm(shape.width)) for size in sizes
        )

    def forward(self, features: Tensor) -> Tensor:
        hidden: Tensor = self.layers[0](features).relu_()
        for layer in list(self.layers)[1:]:
            hidden = hidden + layer(hidden).relu_()
        return hidden


class PolicyNetwork(nn.Module):
    """Scores each move against the best one, and the position against the best score still reachable."""

    def __init__(self, encoder: Encoder, shape: Shape) -> None:
        super().__init__()
        self.encoder, self.shape = encoder, shape
        self.trunk = Trunk(encoder.width, shape)
        self.value_head = _quiet(shape.width, 1)
        self.move_head = _quiet(shape.width, encoder.moves)
        self.context = Linear(shape.width, encoder.players * shape.card_width)
        self.own_card = Linear(encoder.scope_width("own"), shape.card_width)
        self.other_card = Linear(encoder.scope_width("other"), shape.card_width)
        self.own_head = _quiet(shape.card_width, KINDS)
        self.other_head = _quiet(shape.card_width, KINDS)

    def forward(self, features: Tensor, anchors: Tensor) -> tuple[Tensor, Tensor]:
        """Advantages (games, moves) and values (games,), both in points. Illegal moves are not masked."""
        return self.heads(self.trunk(features), features, anchors)

    def heads(self, hidden: Tensor, features: Tensor, anchors: Tensor) -> tuple[Tensor, Tensor]:
        return self._advantages(hidden, features, anchors), self._value(hidden)

    def value(self, features: Tensor) -> Tensor:
        return self._value(self.trunk(features))

    def _value(self, hidden: Tensor) -> Tensor:
        value: Tensor = self.value_head(hidden)[:, 0].float() * _VALUE_SCALE
        return value

    def _advantages(self, hidden: Tensor, features: Tensor, anchors: Tensor) -> Tensor:
        encoder, games, hands, size = self.encoder, len(features), self.encoder.players, self.encoder.hand_size
        context = self.context(hidden).view(games, hands, 1, -1)
        own = own_cards(encoder, features).flatten(0, 1)
        other = features[:, encoder.other_start :].reshape(games * (hands - 1) * size, -1)
        own = self.own_head(_join(self.own_card(own).view(games, 1, size, -1), context[:, :1]))
        other = self.other_head(_join(self.other_card(other).view(games, hands - 1, size, -1), context[:, 1:]))
        by_card = torch.cat([own, other], 1).float().transpose(2, 3)  # (games, hands, kinds, slots)
        if encoder.clues_by_value:
            by_card = by_card.gather(3, anchors.view(games, hands, KINDS, MAX_HAND).clamp(min=0).long())
        elif size < MAX_HAND:
            by_card = functional.pad(by_card, (0, MAX_HAND - size))
        advantages: Tensor = self.move_head(hidden).float() + by_card.reshape(games, -1)
        return advantages


class BeliefNetwork(nn.Module):
    """Weighs the traits of each card in the mover's hand; see `offbelief.models.hands`."""

    def __init__(self, encoder: Encoder, shape: Shape) -> None:
        super().__init__()
        self.encoder, self.shape = encoder, shape
        self.trunk = Trunk(encoder.width, shape)
        self.context = Linear(shape.width, encoder.hand_size * shape.card_width)
        self.card = Linear(encoder.scope_width("own"), shape.card_width)
        self.mix = Linear(shape.card_width, shape.card_width)
        self.head = _quiet(shape.card_width, TRAITS)

    def forward(self, features: Tensor) -> Tensor:
        """Weights of shape (games, slots, TRAITS)."""
        encoder, games = self.encoder, len(features)
        own = own_cards(encoder, features)
        context = self.context(self.trunk(features)).view(games, encoder.hand_size, -1)
        cards = (self.card(own.contiguous()) + context).relu_()
        weights: Tensor = self.head(cards + self.mix(cards).relu_()).float()
        return weights
