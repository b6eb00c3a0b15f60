"""How one level of a hierarchy is set up on the level below it."""

import copy
from dataclasses import dataclass

from offbelief.agents.learned import LearnedAgent
from offbelief.agents.protocol import Agent
from offbelief.errors import InputError
from offbelief.models.networks import BeliefNetwork, PolicyNetwork
from offbelief.training.belief_learner import BeliefLearner
from offbelief.training.cluster import Cluster
from offbelief.training.devices import Device
from offbelief.training.fiction import GROUNDED, LEARNED, TRUE_HAND
from offbelief.training.policy_learner import PolicyLearner
from offbelief.training.recipe import Level, Recipe
from offbelief.training.tables import Player, Tables, agent_player, network_player

_MAX_LEVEL = 10_000


@dataclass(frozen=True)
class Workshop:
    """Builds learners for a recipe. New networks take their weights from PyTorch's generator."""

    recipe: Recipe
    device: Device
    cluster: Cluster

    def policy_learner(self, below: Agent, belief: BeliefNetwork | None, level: Level) -> PolicyLearner:
        """`belief` is fitted to `below`. It is None for random play, whose exact belief is the grounded one."""
        recipe = self.recipe
        network = self.network_of(below)
        untrained = network is None or network.shape != recipe.network or not level_of(below)
        if network is None or untrained:
            network = PolicyNetwork(recipe.encoder, recipe.network).to(self.device.torch)
        is_obl = recipe.method == "obl"
        partner_share = 1.0 if recipe.method == "best-response" else recipe.learning.share_beside_below
        return PolicyLearner(
            network,
            self._tables(),
            recipe.learning,
            hands=(LEARNED if belief else GROUNDED) if is_obl else TRUE_HAND,
            belief=copy.deepcopy(belief).to(self.device.torch) if belief and is_obl else None,
            partner=self._player(below) if partner_share else None,
            partner_share=partner_share,
            on_host=partner_share > 0 and self.network_of(below) is None,
            strike_out_keeps=level.strike_out_keeps,
            luck_deals=level.luck_deals if is_obl else 0,
            untrained=untrained,
        )

    def belief_learner(self, agent: Agent, earlier: BeliefNetwork | None) -> BeliefLearner:
        recipe = self.recipe
        if earlier is None or earlier.shape != recipe.belief_network:
            earlier = BeliefNetwork(recipe.encoder, recipe.belief_network)
        network, on_host = copy.deepcopy(earlier).to(self.device.torch), self.network_of(agent) is None
        return BeliefLearner(network, self._tables(), recipe.learning, player=self._player(agent), on_host=on_host)

    def network_of(self, agent: Agent) -> PolicyNetwork | None:
        """A copy on the device, if the agent is a network that reads this recipe's inputs."""
        if isinstance(agent, LearnedAgent) and agent.encoder == self.recipe.encoder:
            return copy.deepcopy(agent.checkpoint.policy).to(self.device.torch)
        return None

    def belief_of(self, agent: Agent) -> BeliefNetwork | None:
        return agent.checkpoint.belief if isinstance(agent, LearnedAgent) and self.network_of(agent) else None

    def start_belief_steps(self, start: Agent) -> int:
        """0 where level 0 needs no belief, or brings one."""
        needs_one = self.recipe.method == "obl" and start.name != "random" and self.belief_of(start) is None
        return self.recipe.start_belief_steps if needs_one else 0

    def _player(self, agent: Agent) -> Player:
        network = self.network_of(agent)
        return network_player(network) if network else agent_player(agent)

    def _tables(self) -> Tables:
        games, rest = divmod(self.recipe.learning.batch, self.cluster.size)
        if rest:
            raise InputError(f"learning.batch must be a multiple of the {self.cluster.size} processes")
        return Tables(self.device, self.recipe.encoder, games, relabel=self.recipe.colours == "relabelled")


def level_of(agent: Agent) -> int:
    """0 for any agent that this trainer did not make."""
    level = agent.checkpoint.about.get("level") if isinstance(agent, LearnedAgent) else None
    return level if type(level) is int and 0 < level <= _MAX_LEVEL else 0
