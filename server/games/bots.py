"""Making the bots' moves.

The database says which games wait for a bot, so a move that a crash interrupted is made by whichever process looks
next. A move is stored only if the game has not gone on meanwhile, so two processes never move twice.
"""

import asyncio
import logging
import time
from collections import defaultdict

from sqlalchemy import select
from sqlalchemy.orm import Session

from offbelief.agents.registry import SEARCH
from offbelief.game.actions import Action, unpack_actions
from offbelief.game.batch import join, views_of
from offbelief.server.agent_store import AgentStore, Pin
from offbelief.server.batcher import Batcher
from offbelief.server.database import Database
from offbelief.server.games.live import Live
from offbelief.server.games.store import find_games, game_of, make_move, mover_at
from offbelief.server.games.writer import Writer
from offbelief.server.side_thread import SideThread
from offbelief.server.tables import GameRow

log = logging.getLogger(__name__)

#: A move this late has probably lost its process.
_OVERDUE_SECONDS = 0.25
_RETRY_SECONDS = 2.0
_MOST_TO_ADOPT = 1000
#: With this much of a pause to spare, a bot waits for the next tick, when it can think about many tables at once.
_SPARE_SECONDS, _TICK_SECONDS = 0.5, 0.1
#: A blinded partner with this long a pause may be a searching one, and must not be known by its timing.
MIN_SEARCH_DELAY = 5.0
_LONGEST_SEARCH_SECONDS = 4.0


class Bots:
    """Use only from the event loop."""

    def __init__(self, database: Database, agents: AgentStore, writer: Writer, live: Live) -> None:
        self._database, self._agents, self._writer, self._live = database, agents, writer, live
        self._tasks: dict[tuple[str, int], asyncio.Task[GameRow | None]] = {}
        self._thinker = Batcher(SideThread("bots"), self._think, most=256)
        # Searches queue for a thread of their own, and hold up no other table unless blinding needs it.
        self._searcher = Batcher(SideThread("search", head_start=0), self._search, most=1)

    async def follow(self, row: GameRow) -> GameRow:
        """Announces a committed change. Gives the game after the bots' moves that need neither pause nor search."""
        while (task := self._start(row)) and _answers_at_once(row):
            with self._live.expecting(row.id):
                moved = await asyncio.shield(task)
            # If the bot's move fails, the change before it is still safe and must be acknowledged.
            if moved is None:
                break
            row = moved
        return row

    async def catch_up(self, thread: SideThread) -> None:
        in_hand = {game_id for game_id, _ in self._tasks}
        for row in await thread.run(lambda: self._overdue(in_hand)):
            self._start(row)

    async def stop(self) -> None:
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, self._thinker.stop(), self._searcher.stop(), return_exceptions=True)

    def _start(self, row: GameRow) -> asyncio.Task[GameRow | None] | None:
        if not _answers_at_once(row):
            self._live.announce(row)
        key = row.id, row.turns
        if row.bot_due_at is not None and key not in self._tasks:
            self._tasks[key] = asyncio.create_task(self._move(row, row.bot_due_at))
        return self._tasks.get(key) if row.bot_due_at is not None else None

    async def _move(self, before: GameRow, due_at: float) -> GameRow | None:
        def change(session: Session, row: GameRow) -> None:
            if row.status == "playing" and row.turns == before.turns:
                make_move(session, row, action)

        key = before.id, before.turns
        try:
            if due_at - time.time() > _SPARE_SECONDS:
                await asyncio.sleep(-time.monotonic() % _TICK_SECONDS)
            # Thinking happens within the pause, so that the pause tells nothing about the agent or the move.
            if before.sealed and before.bot_delay >= MIN_SEARCH_DELAY:
                # Every such partner waits in the searches' queue, so a crowded server makes all of them late alike.
                action, began = await self._searcher.run(before)
                due_at = max(due_at, began + _LONGEST_SEARCH_SECONDS)
            elif _mover(before).name.endswith(SEARCH):
                action, _ = await self._searcher.run(before)
            else:
                action = await self._thinker.run(before)
            await asyncio.sleep(due_at - time.time())
            moved = await self._writer.change(before.id, change)
        except Exception as error:
            log.error("a bot's move in game %s will be tried again: %s", before.id, getattr(error, "orig", error))
            asyncio.get_running_loop().call_later(_RETRY_SECONDS, self._tasks.pop, key)
            return None
        del self._tasks[key]
        if moved is not None:
            self._start(moved)
        return moved

    def _think(self, rows: list[GameRow]) -> list[Action | Exception]:
        tables = defaultdict(list)
        for row in rows:
            tables[_mover(row)].append(row)
        answers: dict[GameRow, Action | Exception] = {}
        for pin, its_rows in tables.items():
            try:
                actions = self._agents.load(*pin).act(views_of(join([game_of(row).states for row in its_rows])))
                answers.update(zip(its_rows, unpack_actions(actions), strict=True))
            except Exception as error:
                answers.update(dict.fromkeys(its_rows, error))
        return [answers[row] for row in rows]

    def _search(self, rows: list[GameRow]) -> list[tuple[Action, float] | Exception]:
        """Each action comes with the time at which its turn in the queue came."""
        began = time.time()
        return [answer if isinstance(answer, Exception) else (answer, began) for answer in self._think(rows)]

    def _overdue(self, in_hand: set[str]) -> list[GameRow]:
        with self._database.read() as session:
            # A game made outside the game routes is taken up early, so that its first pause is like all the others.
            unclaimed = (GameRow.bot_due_at < time.time() - _OVERDUE_SECONDS) | (GameRow.turns == 0)
            late = session.scalars(select(GameRow.id).where(GameRow.bot_due_at > 0, unclaimed))
            ids = [game_id for game_id in late if game_id not in in_hand][:_MOST_TO_ADOPT]
            return list(find_games(session, ids).values()) if ids else []


def _answers_at_once(row: GameRow) -> bool:
    return row.bot_due_at is not None and row.bot_delay == 0 and not _mover(row).name.endswith(SEARCH)


def _mover(row: GameRow) -> Pin:
    seat = row.seats[mover_at(row, row.turns)]
    return Pin(seat.agent or "", seat.checkpoint or "", row.players)
