"""One step of Off-Belief Learning. Self-play, Other-Play and best responses are settings of this same step."""

import copy

import torch
from torch import Tensor, nn

from offbelief.game.state import MAX_STRIKES
from offbelief.models.networks import BeliefNetwork, PolicyNetwork
from offbelief.training.cluster import Cluster
from offbelief.training.fiction import Fiction
from offbelief.training.learner import Learner
from offbelief.training.luck import LuckNetwork
from offbelief.training.recipe import Learning
from offbelief.training.tables import Player, Tables, mixed_player, network_player

_BLUNDERS = 0.1
#: Only differences between moves are learned; this keeps the best one near 0.
_CENTRING = 1e-3
#: A network that always strikes out sees 0 everywhere and never recovers. So at first the points that it expects to
#: lose later are discounted, which makes staying alive worth something.
_OPTIMISM = 0.15
#: One that never plays a card is stuck too, so at first it also tries moves far from its best.
_CURIOSITY = 1.0
_OPTIMISTIC_STEPS = 400


class PolicyLearner(Learner):
    metric_names = ("advantage_loss", "value_loss", "expected_score", "dropped")

    def __init__(
        self,
        network: PolicyNetwork,
        tables: Tables,
        learning: Learning,
        *,
        hands: int,
        belief: BeliefNetwork | None = None,
        partner: Player | None = None,
        partner_share: float = 1.0,
        on_host: bool = False,
        strike_out_keeps: float = 0.0,
        luck_deals: int = 0,
        untrained: bool = False,
    ) -> None:
        """`belief` is the level below's, for LEARNED hands.

        A fixed `partner` takes the other seats at `partner_share` of the tables; elsewhere the policy fills them.
        """
        self.network, self.learning, self.belief, self.partner = network, learning, belief, partner
        self.strike_out_keeps, self.untrained = strike_out_keeps, untrained
        self._discount = tables.device.zeros()
        #: A moving average of the network. It gives the targets, and is the result.
        self.target = copy.deepcopy(network).requires_grad_(False)
        self.fiction = Fiction(tables, learning, hands, luck_deals)
        self.luck = LuckNetwork(tables.encoder, network.shape.width).to(tables.device.torch) if luck_deals else None
        trained = nn.ModuleList([network, self.luck]) if self.luck else network
        player = network_player(self.target)
        if partner and partner_share < 1:
            self.partner = mixed_player(partner, player, partner_share)
        super().__init__(trained, tables, player, weight_decay=learning.weight_decay, on_host=on_host)

    def gather(self) -> None:
        tables, fiction, learning = self.tables, self.fiction, self.learning
        features = tables.encode()
        with self.device.autocast():
            hidden = self.network.trunk(features)
            advantages, shortfalls = self.network.heads(hidden, features, tables.anchors)
        values = tables.ceilings + shortfalls

        with torch.no_grad(), self.device.autocast():
            fiction.branch(advantages.detach(), self.belief(features) if self.belief else None)
            fiction.answer(self.partner or self.player)
            later = self.target.value(fiction.encode()) * (fiction.states.field("over") == 0)
            later *= self._discount
            if self.strike_out_keeps:
                struck_out = fiction.states.field("strikes") == MAX_STRIKES
                later += self.strike_out_keeps * struck_out * fiction.states.field("cards_played")
            targets = (fiction.ceilings + later - fiction.costs).view(fiction.moves.shape)
        if self.luck:
            with self.device.autocast():
                targets = targets - self.luck(hidden.detach(), features, fiction.luck, fiction.moves)

        # The branches share one deal, so much of its luck cancels in their differences. The value follows the policy's
        # move: the best branch of a single deal would be clairvoyant.
        tried, weights = advantages.gather(1, fiction.moves), fiction.weights
        kept = weights[:, 0] > 0
        errors = tried - targets
        errors = errors - (weights * errors).sum(1, keepdim=True) / weights.sum(1, keepdim=True).clamp(min=1e-12)
        advantage_loss = (weights * errors.square()).mean()
        value_loss = (kept * (values - targets[:, 0]).square()).mean()
        loss = learning.advantage_weight * advantage_loss + value_loss + _CENTRING * tried[:, 0].square().mean()
        torch.autograd.backward(loss)
        self.record(advantage_loss, value_loss, values.mean(), (~kept).float().mean())

        tables.play_on(advantages.detach(), temperature=learning.play_temperature, blunders=_BLUNDERS)
        if self.partner:
            for _ in range(1, tables.encoder.players):
                tables.play_on(self.partner(tables, tables.encode()), temperature=0.0, blunders=0.0)

    def step(self, learning_rate: float, cluster: Cluster) -> None:
        optimism = max(1 - int(self.optimiser.steps) / _OPTIMISTIC_STEPS, 0) if self.untrained else 0
        self._discount.fill_(1 - _OPTIMISM * optimism)
        self.fiction.temperature.fill_(self.learning.branch_temperature + _CURIOSITY * optimism)
        super().step(learning_rate, cluster)
        with torch.no_grad():
            torch._foreach_lerp_(
                list(self.target.parameters()), list(self.network.parameters()), self.learning.target_rate
            )

    def tensors(self) -> dict[str, Tensor]:
        return super().tensors() | {f"target.{name}": tensor for name, tensor in self.target.state_dict().items()}
