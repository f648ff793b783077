"""The microphone's controls in Chromium, whose microphone is a recording of one steady note."""

import numpy as np
import pytest
import soundfile
from playwright.sync_api import expect

from tests.phones.browsing import SMALL_PHONE, SMALL_TELEVISION
from tests.phones.hosted import Hosted, Wiretap, eventually, table
from tests.support.table import CARDS, TWO_TEAMS

pytestmark = pytest.mark.slow

THREE = table("listen-up", "Ada", "Ben", "Cleo")
NOTE = 440  # hertz
# A browser trusts loopback as it does https, which it would not do for the home network.
AS_ON_A_HOME_NETWORK = (
    "Object.defineProperty(window, 'isSecureContext', { value: location.protocol === 'https:' })"
)
REFUSED_SOCKETS = (
    """window.WebSocket = class { constructor() { setTimeout(() => this.onclose()); } close() {} }"""
)
WAKE_LOCKS = """window.locks = 0;
    navigator.wakeLock.request = async () => (locks++, { release: () => locks-- }); 0"""


@pytest.fixture(autouse=True)
def note(recording):
    soundfile.write(recording, 0.25 * np.sin(2 * np.pi * NOTE * np.arange(48000) / 48000), 48000)


def hears_the_note(game, owner):
    game.remote.fed.clear()
    eventually(lambda: len(game.remote.fed) > 30)
    owners, times, blocks = zip(*game.remote.fed[-20:], strict=True)
    rate, sound = game.remote.rate, np.concatenate(blocks)
    assert set(owners) == {owner} and np.median(np.diff(times)) == pytest.approx(len(blocks[0]) / rate)
    assert np.argmax(abs(np.fft.rfft(sound))) * rate / len(sound) == pytest.approx(NOTE, abs=10)


def stays_silent(game, screen):
    screen.page.wait_for_timeout(500)
    game.remote.fed.clear()
    screen.page.wait_for_timeout(500)
    assert game.remote.fed == []


def test_through_the_warning_with_the_seat_and_without_websockets(screens, home):
    with Hosted(home, CARDS, THREE, remote=Wiretap()) as game:
        phone = screens.phone(game.phones.url, size=SMALL_PHONE).sit("Ben")
        page = phone.page
        page.add_init_script(f"{AS_ON_A_HOME_NETWORK}; {REFUSED_SOCKETS}")
        page.reload()
        phone.press("Microphone")
        phone.has("Your browser will warn").audit("microphone-warning")
        page.get_by_role("link", name="Go on to the warning").click(no_wait_after=True)
        page.get_by_role("button", name="Advanced").click()
        page.get_by_role("link", name="Proceed").click()

        expect(page.get_by_role("banner")).to_contain_text("Ben")
        assert page.url == f"https://127.0.0.1:{game.phones.https_port}/"
        phone.audit("microphone-choice")
        page.evaluate(WAKE_LOCKS)
        phone.press("Listen all the time")
        expect(phone.live).to_contain_text("the host is listening")
        hears_the_note(game, "Ben")
        game.type("Ada: ready")
        phone.draw([[(10, 10), (50, 50)]])
        eventually(lambda: game.phones._keeper.kept.sheets)
        phone.has("Listening").audit("microphone-open")
        assert page.evaluate("locks") == 1

        phone.press("Turn off")
        expect(phone.live).to_contain_text("The microphone is off")
        eventually(lambda: game.remote.owners == [])
        assert page.evaluate("locks") == 0


def test_hold_to_talk_over_a_secure_socket_and_after_a_lost_network(screens, home):
    begin = table("draw-the-line", teams=TWO_TEAMS, round_timer="120")
    with Hosted(home, CARDS, begin, remote=Wiretap()) as game:
        url = f"https://127.0.0.1:{game.phones.https_port}/#{game.phones.code}"
        phone = screens.phone(url, size=SMALL_PHONE, ignore_https_errors=True).sit("Ben")
        page = phone.page
        game.type("draw the line", "Dan: tent")
        phone.press("Microphone")
        phone.press("Only while I hold")
        phone.button("Hold to talk").hover()
        phone.audit("microphone-hold")
        stays_silent(game, phone)
        page.mouse.down()
        expect(phone.button("Listening")).to_have_attribute("aria-pressed", "true")
        hears_the_note(game, "Ben")
        page.mouse.up()
        expect(phone.button("Hold to talk")).to_be_visible()
        stays_silent(game, phone)

        page.context.set_offline(True)
        phone.has("Not listening yet")
        page.context.set_offline(False)
        phone.button("Hold to talk").dispatch_event("click")  # as a screen reader presses it
        hears_the_note(game, "Ben")
        expect(phone.button("Hold to talk")).to_be_visible()

        phone.open("This phone")
        phone.press("Leave this seat")
        expect(phone.live).to_contain_text("The microphone is off")


def test_a_refused_microphone_says_how_to_allow_it(screens, home):
    with Hosted(home, CARDS, THREE, remote=Wiretap()) as game:
        phone = screens.phone(game.phones.url).sit("Ben")
        phone.page.evaluate(
            "() => { navigator.mediaDevices.getUserMedia = "
            "() => Promise.reject(new DOMException('', 'NotAllowedError')); }"
        )
        phone.press("Microphone")
        phone.press("Listen all the time")
        phone.has("did not allow the microphone").audit("microphone-denied")


def test_a_display_is_the_tables_microphone_and_speaker(screens, home):
    with Hosted(home, CARDS, THREE, remote=Wiretap(), spare=True) as game:
        television = screens.television(game.phones.table_url)
        page = television.page
        page.evaluate("""() => {
            window.played = [];
            const start = AudioBufferSourceNode.prototype.start;
            AudioBufferSourceNode.prototype.start = function (at) {
                played.push([at, this.buffer.duration, this.buffer.getChannelData(0)[0]]);
                start.call(this, at);
            };
        }""")
        television.press("Be the table’s microphone and speaker")
        television.audit("table-lending")
        television.press("Listen all the time")
        eventually(lambda: game.remote.play and game.remote.fed)
        for level in (0.25, 0.5):
            game.remote.play(np.full(16000, level, "float32"))
            eventually(lambda level=level: page.evaluate("played.length") == level * 4)
        (first, length, one), (second, _, other) = page.evaluate("played")
        assert [one, other] == pytest.approx([0.25, 0.5], abs=0.001) and second >= first + length - 1e-9
        television.audit("table-listening")
        for size in (SMALL_TELEVISION, SMALL_PHONE):
            page.set_viewport_size(size)
            expect(page.get_by_text("Listening", exact=True)).to_be_in_viewport()
            television.photograph(f"table-listening-{size['width']}", whole=False)
