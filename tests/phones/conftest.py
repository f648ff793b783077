import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.phones.browsing import PATIENCE, Screens


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    """The browser's microphone. It is read whenever a page opens that, and played in a loop."""
    return tmp_path_factory.mktemp("microphone") / "recording.wav"


@pytest.fixture(scope="module")
def browser(recording):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "run script/test, which installs Chromium"
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        # No name resolves, so the browser can reach nothing but the test's own server.
        browser = playwright.chromium.launch(
            executable_path=chromium,
            args=[
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--no-proxy-server",
                "--use-fake-ui-for-media-stream",
                "--use-fake-device-for-media-stream",
                f"--use-file-for-fake-audio-capture={recording}",
            ],
        )
        yield browser
        browser.close()


@pytest.fixture
def screens(browser):
    screens = Screens(browser)
    yield screens
    faults = [fault for screen in screens.opened for fault in screen.faults]
    for screen in screens.opened:
        screen.page.context.close()
    assert not faults
