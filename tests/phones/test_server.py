"""The server's guards, its file and its options, on loopback."""

import asyncio
import http.client
import json
import socket
import subprocess
import sys
from contextlib import AsyncExitStack, closing
from pathlib import Path

import aiohttp
import pytest

from tests.phones.client import connected
from tests.phones.hosted import Hosted, eventually, table
from tests.support.command import LISTEN_UP, typed
from tests.support.table import CARDS
from voicehost.core.equipment import Channel
from voicehost.core.kept import Held, Kept, Sheet
from voicehost.phones import network
from voicehost.phones.guards import Door, Pace
from voicehost.phones.network import best_address
from voicehost.phones.store import Store
from voicehost.system.json_file import MOST_BYTES

LOOPBACK = ("--address", "127.0.0.1", "--port", "0")
FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1" / "phones.json"


@pytest.fixture
def game(home):
    with Hosted(home, CARDS, table("listen-up", "Ada", "Ben", "Cleo")) as game:
        game.address = game.phones.url.split("/")[2]
        yield game


def get(game, path, **headers):
    with closing(http.client.HTTPConnection(game.address)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read().decode(), response.headers


def test_other_host_names_and_origins_are_refused(game):
    port = game.address.split(":")[1]
    status, page, headers = get(game, "/")
    assert status == 200 and game.phones.code not in page
    assert headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert get(game, "/table", Host=f"localhost:{port}")[0] == 200
    for host in (f"party.example:{port}", "127.0.0.1", f"127.0.0.1.example:{port}", ""):
        assert get(game, "/", Host=host)[0] == 403
    assert get(game, "/page/../store.py")[0] == 404

    async def from_(origin):
        async with connected(game.phones.url, origin=origin) as phone:
            return await phone.receive()

    assert asyncio.run(from_(f"http://{game.address}"))["view"]
    for origin in ("http://party.example", "null", "http://127.0.0.1:1"):
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            asyncio.run(from_(origin))


def test_a_malformed_request_prints_nothing(game, capfd, caplog):
    host, port = game.address.split(":")
    with socket.create_connection((host, int(port))) as raw:
        raw.sendall(b"GET / HTTP/1.1\r\nHost\x00\r\n\r\n")
        assert b" 400 " in raw.recv(100)
    assert capfd.readouterr() == ("", "") and not caplog.records


@pytest.mark.parametrize("table_display", [False, True])
def test_nothing_is_shown_without_the_code(game, table_display):
    async def guess():
        async with connected(game.phones.url + "0", table=table_display) as phone:
            return await phone.receive(), await phone.receive()

    assert asyncio.run(guess()) == ({"refused": "code"}, None)


def test_each_wrong_code_doubles_the_wait_of_its_own_address():
    door, now, waits = Door("123456"), 0.0, []
    for _ in range(8):
        assert not door.opens("a", "000000", now)
        assert not door.opens("a", "123456", now + 0.5)
        waits.append(door.wait("a", now))
        assert door.opens("b", "123456", now)
        now += waits[-1]
    assert waits == [1, 2, 4, 8, 16, 32, 60, 60]
    assert door.opens("a", "123456", now)


def test_thirty_messages_a_second_are_allowed_and_no_more():
    pace = Pace()
    assert all(pace.allows(tick / 29.9) for tick in range(300))
    assert [pace.allows(20.0) for _ in range(31)] == [True] * 30 + [False]


@pytest.mark.parametrize(
    ("messages", "status"),
    [
        ([json.dumps({"action": "say", "text": "a" * 66_000})], 1009),
        (['{"action": "ping"}'] * 200, 1008),
        (["not JSON"], 1008),
        (["[" * 10_000], 1008),
        (['{"action": "say", "text": "\\ud800"}'], 1008),
        (['{"action": "tap", "cell": [7, -1]}'], 1008),
        (['{"action": "draw", "strokes": ["1,1\\"/><script>"]}'], 1008),
    ],
    ids=["too-big", "too-fast", "words", "nested", "surrogate", "off-the-pad", "markup"],
)
def test_a_phone_that_breaks_a_limit_is_cut_off_and_the_game_goes_on(game, messages, status):
    async def misbehave():
        async with connected(game.phones.url) as phone:
            await phone.sit("Ben")
            for message in messages:
                await phone.socket.send_str(message)
            return await phone.closed()

    # A socket that is closed with words unread may be reset before its status arrives.
    assert asyncio.run(misbehave()) in (status, aiohttp.WSCloseCode.ABNORMAL_CLOSURE)
    game.type("Ada: ready")
    assert game.state.phase == "describing"


def test_a_table_display_can_only_watch(game):
    async def meddle():
        async with connected(game.phones.url, table=True) as display, connected(game.phones.url) as phone:
            for action in ("sit", "ping"):
                await display.send(action, text="Ada")
            while await display.receive() != {}:
                pass
            await phone.sit("Ben")
            return [seat["taken"] for seat in phone.view["seats"]]

    assert asyncio.run(meddle()) == [False, True, False]


def test_a_seated_phone_gets_back_in_when_the_table_is_full(game):
    async def crowd():
        async with AsyncExitStack() as pages:

            async def another(**details):
                return await (
                    await pages.enter_async_context(connected(game.phones.url, **details))
                ).receive()

            async with connected(game.phones.url, token="a" * 32) as phone:
                await phone.sit("Ben")
            while "view" in await another():
                pass
            return await another(), [await another(token="a" * 32) for _ in range(10)]

    stranger, returns = asyncio.run(crowd())
    assert stranger == {"refused": "full"} and all(it["view"]["me"]["name"] == "Ben" for it in returns)


def test_a_stalled_phone_holds_up_nobody_and_catches_up(game):
    async def play():
        async with connected(game.phones.url) as stalled, connected(game.phones.url) as awake:
            await stalled.sit("Ben")
            await awake.sit("Cleo")
            transport = stalled.socket._conn.transport
            transport.pause_reading()
            # Captions of 12 such lines are 280 KB, so this is far more than the sockets' buffers hold.
            for line in range(100):
                await asyncio.to_thread(game.type, f"Ada: {'🙂' * 1950} {line}")
                await awake.until(lambda view, line=line: view["captions"][-1]["text"].endswith(f" {line}"))
            transport.resume_reading()
            views = 0
            while not stalled.view["captions"][-1]["text"].endswith(" 99"):
                views += bool(await stalled.receive())
            return views

    assert asyncio.run(play()) < 90


@pytest.mark.parametrize(
    ("adapters", "best"),
    [
        ([("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("wlan0", "10.0.0.7")], "10.0.0.7"),
        ([("tun0", "10.8.0.2"), ("eth0", "172.20.1.4"), ("en0", "192.168.1.20")], "192.168.1.20"),
        ([("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"), ("Wi-Fi", "10.0.0.7")], "10.0.0.7"),
        ([("lo", "127.0.0.1"), ("eth0", "203.0.113.9"), ("eth1", "169.254.3.3")], None),
    ],
)
def test_the_address_is_a_home_networks(adapters, best):
    assert best_address(adapters) == best


def test_with_no_network_the_page_is_for_this_machine_and_the_host_says_so(monkeypatch):
    monkeypatch.setattr(network, "home_address", lambda: None)
    ended = typed("play", *LISTEN_UP, "--secrets", "phone", "--port", "0")
    assert "no home network" in ended.said and "To join by phone, open 127.0.0.1:" in ended.said
    assert ended.of("phones")[0]["url"].endswith(ended.of("phones")[0]["code"])


def test_a_network_that_comes_up_later_is_served_too(monkeypatch):
    found, asked, listen = iter([None]), [], network.listen

    def on_loopback(addresses, port):
        asked.append(addresses)
        return listen(["127.0.0.1"], 0)

    monkeypatch.setattr(network, "home_address", lambda: next(found, "192.168.1.20"))
    monkeypatch.setattr(network, "listen", on_loopback)
    ended = typed("play", *LISTEN_UP, "--phones", lines=["wait 100", "referee, how do I join?"])
    assert asked == [["127.0.0.1"], ["192.168.1.20"]] and "open 192.168.1.20:" in ended.said


def test_a_bad_address_or_port_gets_one_sentence():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for options, words in [
            (("--address", "kitchen"), "must be an IPv4 address"),
            (("--address", "127.0.0.1", "--port", "70000"), "from 0 to 65535"),
            (("--address", "127.0.0.1", "--port", taken.getsockname()[1]), "Choose another"),
        ]:
            ended = typed("play", *LISTEN_UP, "--phones", *options)
            assert (ended.status, ended.complaint.count("\n")) == (2, 1) and words in ended.complaint


def test_a_bad_line_of_a_piped_script_is_reported():
    ended = typed("play", *LISTEN_UP, "--phones", *LOOPBACK, lines=["Ada: ready", "wait -1"])
    assert ended.status == 2 and "2" in ended.complaint and ended.of("prompt")[-1]["expects"] == "description"


def test_a_resumed_game_keeps_its_address_and_code_and_a_new_one_has_no_seats(home):
    first = typed("play", *LISTEN_UP, "--phones", *LOOPBACK).of("phones")
    assert typed("resume", "--phones", "--address", "127.0.0.1").of("phones") == first
    (home / "phones.json").write_bytes(FORMAT_1.read_bytes())
    typed("play", *LISTEN_UP, "--phones", *LOOPBACK)
    assert json.loads((home / "phones.json").read_text())["seats"] == {}


def test_without_phones_no_server_is_loaded():
    check = (
        "import sys; from voicehost import cli; cli.main(sys.argv[1:]); sys.exit('aiohttp' in sys.modules)"
    )
    command = [sys.executable, "-c", check, "play", *LISTEN_UP, "--script", "-"]
    assert subprocess.run(command, input=b"", capture_output=True, check=False).returncode == 0


def test_the_first_format_is_read(home):
    home.mkdir()
    (home / "phones.json").write_bytes(FORMAT_1.read_bytes())
    with closing(Store(home)) as store:
        sheets = {"Ada": (Sheet("0/3", ("1,2 3,4",)), Sheet("1/0", (), ((1, (2, 3)),)))}
        assert store.kept == Kept("012345", 7777, {"Ada": Held("ab12", Channel.WHISPER)}, 1, 99, sheets)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text[:40],
        lambda text: "[]",
        lambda text: " " * MOST_BYTES + text,
        lambda text: text.replace("7777", "77777"),
        lambda text: text.replace("1,2 3,4", "<b>"),
        lambda text: text.replace("[2, 3]", "[2, 30]"),
    ],
)
def test_a_damaged_file_is_set_aside(home, spoil):
    home.mkdir()
    (home / "phones.json").write_text(spoil(FORMAT_1.read_text()))
    with closing(Store(home)) as store:
        assert store.kept is None and "join again" in store.notice
        store.save(Kept("123456"))
        eventually(store.path.exists)
    assert (home / "phones.json.damaged-1").exists()


def test_a_newer_file_is_left_alone(home):
    home.mkdir()
    (home / "phones.json").write_text('{"format": 2}')
    with closing(Store(home)) as store:
        store.save(Kept("123456"))
    assert store.path.read_text() == '{"format": 2}'
