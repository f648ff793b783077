"""The server's side of microphones, the spare speaker and https, with a stand-in for the room's ears."""

import asyncio
import json
import ssl
from base64 import b64decode, b64encode
from datetime import timedelta

import aiohttp
import numpy as np
import pytest
from cryptography import x509

from tests.phones.client import connected
from tests.phones.hosted import Hosted, Wiretap, eventually, table
from tests.support.table import CARDS
from voicehost.phones import certificate
from voicehost.phones.certificate import Certificate
from voicehost.phones.guards import Allowance

THREE = table("listen-up", "Ada", "Ben", "Cleo")
BLOCK = b64encode(np.full(1536, 8192, "<i2").tobytes()).decode()


@pytest.fixture
def game(home):
    with Hosted(home, CARDS, THREE, remote=Wiretap()) as game:
        yield game


async def switch_on(phone, turn=1):
    await phone.send("microphone", rate=48000, turn=turn)
    await phone.until(lambda view: view.get("microphone", {}).get("turn") == turn)
    return phone.view["microphone"]["on"]


def test_a_microphone_belongs_to_a_seat_and_goes_with_it(game):
    async def play():
        async with connected(game.phones.url) as phone:
            assert not await switch_on(phone)
            await phone.send("sound", time=0.5, pcm=BLOCK)
            await phone.sit("Ben")
            assert await switch_on(phone, 2) and game.remote.owners == ["Ben"]
            await phone.send("sound", time=1.5, pcm=BLOCK)
            await phone.send("stand")
            await phone.until(lambda view: not view["microphone"]["on"])
            assert game.remote.owners == []

    asyncio.run(play())
    assert [(owner, time, set(samples)) for owner, time, samples in game.remote.fed] == [("Ben", 1.5, {0.25})]


def test_a_phone_has_one_microphone_however_many_tabs(game):
    async def play():
        same = {"url": game.phones.url, "token": "a" * 32}
        async with connected(**same) as first, connected(**same) as second:
            await first.sit("Ben")
            assert await switch_on(first) and await switch_on(second)
            await first.until(lambda view: not view["microphone"]["on"])
            assert game.remote.owners == ["Ben"]

    asyncio.run(play())
    eventually(lambda: game.remote.owners == [])


@pytest.mark.parametrize(
    "messages",
    [
        [{"time": 0, "pcm": BLOCK}] * 1000,
        [{"time": 0, "pcm": "AAA="}] * 1000,
        [{"time": 0, "pcm": "AAAA"}],
        [{"time": 0, "pcm": "<not sound>!"}],
        [{"time": float("nan"), "pcm": BLOCK}],
        [{"time": 0, "pcm": "A" * 70_000}],
    ],
    ids=["flood", "crumbs", "half-a-sample", "words", "no-time", "too-big"],
)
def test_a_bad_stream_costs_only_its_own_phone(game, messages):
    async def play():
        async with connected(game.phones.url) as bad, connected(game.phones.url) as good:
            for phone, name in ((bad, "Ben"), (good, "Cleo")):
                await phone.sit(name)
                await switch_on(phone)
            with pytest.raises(ConnectionError):
                for message in messages:
                    await bad.send("sound", **message)
                await bad.closed()
                await bad.send("ping")
            await good.send("sound", time=7, pcm=BLOCK)
            await asyncio.to_thread(eventually, lambda: any(it[:2] == ("Cleo", 7) for it in game.remote.fed))
            assert game.remote.owners == ["Cleo"]

    asyncio.run(play())


def test_the_fastest_microphone_is_allowed_even_after_a_stall():
    allowance, block = Allowance(0.0), 2 * 2880
    assert all(allowance.allows(block, max(at * 0.03, 4.0)) for at in range(10_000))
    assert not all(allowance.allows(2 * block, 300 + at * 0.03) for at in range(1000))


def test_only_the_display_that_was_lent_gets_the_hosts_voice(game):
    async def play():
        async with connected(game.phones.url, table=True) as spare, connected(game.phones.url) as phone:
            await phone.sit("Ben")
            await switch_on(phone)
            assert game.remote.play is None
            assert await switch_on(spare) and game.remote.owners == ["Ben", None]
            game.remote.play(np.full(320, 0.5, "float32"))
            while "sound" not in (message := await spare.receive()):
                pass
            await phone.send("ping")
            while other := await phone.receive():
                assert "sound" not in other
            return np.frombuffer(b64decode(message["sound"]), "<i2")

    assert asyncio.run(play()) == pytest.approx(np.full(320, 16384), abs=1)
    eventually(lambda: game.remote.play is None and len(game.events("prompt")) == 2)


def test_https_and_plain_requests_carry_a_seat_without_a_socket(game, home):
    trusted = ssl.create_default_context(cafile=home / "phones.pem")

    async def play():
        origin = f"https://127.0.0.1:{game.phones.https_port}"
        async with aiohttp.ClientSession(origin, connector=aiohttp.TCPConnector(ssl=trusted)) as session:
            wrong = await session.post("/stream", data="[]")
            assert await wrong.read() == b""
            stream = await session.post("/stream", json={"code": game.phones.code, "token": "a" * 32})
            place = stream.headers["Location"]
            assert (await session.post(f"{place}0", data="{}")).status == 404
            assert (await session.post(place, data="{}", headers={"Origin": "null"})).status == 403
            assert (await session.post(place, data=" " * 70_000)).status == 413
            await session.post(place, data='{"action": "sit", "text": "Ada"}\n{"action": "ping"}')
            while not json.loads(await stream.content.readline()).get("view", {}).get("me"):
                pass
            await session.post(place, data="\n".join(['{"action": "ping"}'] * 100))
            await stream.read()  # it ends, for the flood

    asyncio.run(play())


def test_without_a_room_that_hears_there_is_no_https(home):
    with Hosted(home, CARDS, THREE) as game:
        assert not game.phones.https_port and not (home / "phones.pem").exists()


def test_a_certificate_that_cannot_be_kept_costs_only_the_microphones(home, capsys):
    (home / "phones.pem").mkdir(parents=True)
    with Hosted(home, CARDS, THREE, remote=Wiretap()) as game:
        assert not game.phones.https_port and "cannot be microphones" in capsys.readouterr().out


def test_the_certificate_is_kept_until_it_will_not_do(home, monkeypatch):
    def kept(*addresses):
        Certificate(home).cover(list(addresses))
        return x509.load_pem_x509_certificate((home / "phones.pem").read_bytes())

    first = kept("192.168.1.20")
    assert first.not_valid_after_utc - first.not_valid_before_utc <= timedelta(825)
    assert x509.OID_SERVER_AUTH in first.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    assert (home / "phones.pem").stat().st_mode & 0o077 == 0
    assert kept("192.168.1.20") == first != (both := kept("10.0.0.7"))
    assert kept("192.168.1.20") == both

    (home / "phones.pem").write_text((home / "phones.pem").read_text()[100:])
    with monkeypatch.context() as patch:
        patch.setattr(certificate, "LIFE", timedelta(1))
        short = kept("10.0.0.7")
    assert both != short != kept("10.0.0.7")
