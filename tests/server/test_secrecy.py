import json
import random
import threading
import time

import pytest
from playing import DISCARD, await_turn, careful, deck_of, fetch, finish, join, move, new_game, ok, send
from sqlalchemy import select, update

from offbelief.agents.search import SearchAgent
from offbelief.server.games import bots
from offbelief.server.tables import GameRow, MoveRow


def everything_sent(client, game):
    """With the id, which is random, taken out."""
    base = f"/api/games/{game['id']}"
    with client.websocket_connect(f"{base}/live") as socket:
        texts = [socket.receive_text()]
    replies = [client.get(base + path) for path in ("", "/boards", "/replay", "/export", "/review", "/deck-scores")]
    replies.append(client.post(f"{base}/coach", json={"turn": game["turn"]}))
    return [text.replace(game["id"], "") for text in texts + [reply.text for reply in replies]]


def first_discard_or_play(game):
    """Never a clue, which would rightly tell the two decks apart."""
    return max((action for action in game["legal"] if action["type"] <= DISCARD), key=lambda action: action["type"])


@pytest.mark.parametrize("players", [2, 3, 5])
def test_my_cards_and_the_undealt_deck_change_nothing_that_i_am_sent(client, new_client, deal, players):
    deck, size = deck_of(players), 5 if players < 4 else 4
    hidden = [*range(size), *range(players * size + players, 50)]
    twin = list(deck)
    for position, card in zip(hidden, random.Random(1).sample([deck[at] for at in hidden], len(hidden)), strict=True):
        twin[position] = card
    assert twin[:size] != deck[:size]

    sent = []
    for cards in (deck, twin):
        deal(cards)
        game = new_game(client, *["friend"] * (players - 1))
        friends = [new_client() for _ in range(players - 1)]
        for friend in friends:
            join(friend, game)
        texts = [send(client, game, fetch(client, game)["legal"][-1]).text.replace(game["id"], "")]
        texts += everything_sent(client, fetch(client, game))
        for friend in friends:
            move(friend, fetch(friend, game), first_discard_or_play)
        sent.append(texts + everything_sent(client, fetch(client, game)))
    assert sent[0] == sent[1]


def test_losing_the_cookie_reveals_nothing_and_keeping_it_returns_the_seat(client, new_client):
    game = new_game(client, seat=1)
    assert fetch(new_client(cookies=dict(client.cookies)), game) == game
    client.cookies.clear()
    unknown = client.get("/api/games/0123456789abcdef0123")
    assert (unknown.status_code, unknown.text) == (404, client.get(f"/api/games/{game['id']}").text)


def test_live_decks_differ(client):
    assert len({json.dumps(new_game(client)["view"]["deck"]) for _ in range(5)}) > 3


def test_nothing_names_a_blinded_partner_and_the_seal_holds_after_the_game(client, researcher, services, blinded_game):
    game = blinded_game("obl-2")
    base, digest = f"/api/games/{game['id']}", services.agents.pin("obl-2", 2).digest
    assert client.post(f"{base}/coach", json={"turn": 0}).status_code == 403
    assert client.post(f"{base}/abandon").status_code == 403
    texts = everything_sent(client, game)
    game = finish(client, game)
    texts += [*everything_sent(client, game), client.get("/api/me/games").text, client.get("/api/me/scores").text]
    assert not [text for text in texts if "obl" in text or digest[:8] in text]
    assert game["seats"][1] == {"name": "Robin", "kind": "bot", "agent": None, "checkpoint": None}
    assert all(card["card"] is None for card in game["board"]["hands"][0])
    closed = [client.get(f"{base}/{path}") for path in ("replay", "export", "review", "deck-scores")]
    closed += [client.post(f"{base}/share")]
    closed += [client.post(f"{base}/play-on", json={"turn": 0, "seat": 0, "partners": ["random"]})]
    assert {reply.status_code for reply in closed} == {403}
    ok(researcher.get(f"{base}/export"))

    with services.database.write() as session:
        session.execute(update(GameRow).values(sealed=False))
    assert ok(client.get(f"{base}/export"))["players"] == ["Player 1", "Robin"]


@pytest.mark.parametrize("agent", ["random", "obl-4"])
def test_a_bot_moves_unasked_but_never_before_its_pause_is_over(client, services, blinded_game, agent):
    game = await_turn(client, blinded_game(agent, seat=1, bot_delay=0.2))
    assert move(client, game)["turn"] == 2
    await_turn(client, game)
    with services.database.read() as session:
        pauses = session.scalars(select(MoveRow.seconds).where(MoveRow.checkpoint.is_not(None))).all()
    assert len(pauses) == 2
    assert min(pauses) >= 0.195


@pytest.mark.parametrize("partner", ["obl-1", "obl-1+search"])
def test_a_queue_of_searches_delays_every_blinded_partner_alike(client, services, blinded_game, monkeypatch, partner):
    monkeypatch.setattr(bots, "MIN_SEARCH_DELAY", 0.3)
    monkeypatch.setattr(bots, "_LONGEST_SEARCH_SECONDS", 0.2)
    searching, free = threading.Event(), threading.Event()

    def held_up(agent, views):
        searching.set()
        free.wait(60)
        return agent.agent.act(views)

    monkeypatch.setattr(SearchAgent, "act", held_up)
    move(client, new_game(client, "obl-1+search"), careful)
    assert searching.wait(60)
    game = move(client, blinded_game(partner, bot_delay=0.3), careful)
    time.sleep(0.8)
    freed_at = time.time()
    free.set()
    await_turn(client, game)
    with services.database.read() as session:
        assert session.get(GameRow, game["id"]).updated_at >= freed_at + 0.2
