"""A real server, under many clients at once and under SIGKILL."""

import itertools
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from playing import CARDS, Play, knock, ok
from servers import Server

CLIENTS = 20


@pytest.fixture(scope="module")
def http(tmp_path_factory):
    with (
        Server(tmp_path_factory.mktemp("data")) as server,
        server.client() as http,
    ):
        yield http


def at_once(work):
    start = threading.Barrier(CLIENTS)

    def client(number):
        start.wait()
        return work(number)

    with ThreadPoolExecutor(CLIENTS) as pool:
        return list(pool.map(client, range(CLIENTS)))


def points(game):
    return [hand["points"] for hand in game.sheet["hands"]]


def test_twenty_clients_saving_to_one_game_each_twice(http):
    game = Play(http, target=10_000)
    for _ in range(2):
        at_once(lambda number: ok(game.post(knock(0, number + 1), request_id=str(number))))
    assert sorted(points(game)) == list(range(1, CLIENTS + 1))


def test_twenty_clients_saving_to_twenty_games(http):
    games = at_once(lambda _: Play(http))
    at_once(lambda number: games[number].save(knock(0, number + 1), knock(1, 30)))
    assert [points(game) for game in games] == [[number + 1, 30] for number in range(CLIENTS)]


def test_twenty_clients_saving_the_same_hand_record_it_once(http):
    game = Play(http)
    at_once(lambda _: ok(game.post(knock(0, 5), request_id="same")))
    statuses = at_once(lambda _: game.post(knock(1, 6), revision=1).status_code)
    assert (sorted(statuses), points(game)) == ([200] + [409] * (CLIENTS - 1), [5, 6])


@pytest.mark.check
def test_fifty_kills_during_saves_lose_no_acknowledged_hand_and_leave_none_half_written(data):
    dice, server = random.Random(50), Server(data)
    acknowledged, unanswered = {}, {}

    def save(game, number):
        return ok(game.post(CARDS, request_id=str(number), note=str(number)))

    def save_until_killed(game, saving):
        for number in itertools.count():
            try:
                save(game, number)
            except httpx.TransportError:
                unanswered[game] = number
                return
            acknowledged[game] = number + 1
            saving.set()

    def check(game, count):
        sheet = game.sheet
        assert [hand["note"] for hand in sheet["hands"]] == [str(number) for number in range(count)]
        assert (sheet["revision"], sheet["columns"][0]["totals"]) == (count, [7 * count, 0])
        assert game.hand(sheet["hands"][-1]["id"])["breakdown"]["points"] == 7

    cut_in_a_write = 0
    with server, server.client() as http:
        for _ in range(50):
            games = {Play(http, target=10_000): threading.Event() for _ in range(3)}
            with ThreadPoolExecutor() as pool:
                savers = [pool.submit(save_until_killed, game, saving) for game, saving in games.items()]
                started = all(saving.wait(60) for saving in games.values())
                time.sleep(dice.uniform(0, 0.05))
                server.kill()
            assert started and all(saver.result() is None for saver in savers)
            cut_in_a_write += any(data.glob("*-journal"))
            server.start()
            for game in games:
                check(game, max(acknowledged[game], len(game.sheet["hands"])))
                save(game, unanswered[game])  # the phone tries again, not knowing whether it got through
                check(game, acknowledged[game] + 1)
        for game, count in acknowledged.items():
            check(game, count + 1)
    print(f"{sum(acknowledged.values())} hands acknowledged; {cut_in_a_write} kills fell inside a write")
