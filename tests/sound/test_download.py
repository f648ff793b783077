"""Downloads, from a server on loopback."""

import hashlib
import io
import json
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from voicehost.core.problem import Problem
from voicehost.hearing.recognisers import vosk_download as download
from voicehost.hearing.recognisers.vosk_download import find_model
from voicehost.voice import piper


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if self.path not in self.server.files:
            return self.send_error(404)
        data = self.server.files[self.path]
        self.send_response(200)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        return self.wfile.write(data[: self.server.cut])

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as model:
        model.writestr(f"{download.NAME}/am/final.mdl", bytes(1_000_000))
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.asked, server.cut = {"/mirror": archive.getvalue()}, [], None
        address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(download, "ADDRESSES", (f"{address}/first", f"{address}/mirror"))
        monkeypatch.setattr(download, "CHECKSUM", f"sha256:{hashlib.sha256(archive.getvalue()).hexdigest()}")
        monkeypatch.setattr(piper, "ADDRESS", address)
        monkeypatch.delenv("VOICEHOST_MODEL", raising=False)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_the_model_is_fetched_once_from_whichever_address_works(server, home):
    lines = []
    folder = find_model(None, lines.append)
    assert (folder / "am" / "final.mdl").stat().st_size == 1_000_000
    assert lines[1:] == ["25 percent.", "50 percent.", "75 percent.", "The download is done."]
    assert find_model(None, pytest.fail) == folder
    assert server.asked == ["/first", "/mirror"]
    assert list((home / "models").iterdir()) == [folder]


@pytest.mark.parametrize(
    ("files", "cut", "message"),
    [
        ({}, None, "failed"),
        (None, 5000, "failed|damaged"),
        ({"/first": b"<html>Log in</html>"}, None, "damaged"),
    ],
)
def test_a_bad_download_leaves_nothing(server, home, files, cut, message):
    server.files, server.cut = server.files if files is None else files, cut
    with pytest.raises(Problem, match=f"({message}).*--model"):
        find_model(None, print)
    assert list((home / "models").iterdir()) == []


def test_a_home_that_cannot_be_written(server, home):
    home.write_text("a file")
    with pytest.raises(Problem, match="VOICEHOST_HOME"):
        find_model(None, print)


def test_a_named_model_is_never_replaced_by_a_download(server, tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEHOST_MODEL", str(tmp_path / "nowhere"))
    assert find_model(tmp_path, print) == tmp_path
    with pytest.raises(Problem, match="no speech model at"):
        find_model(None, print)
    assert server.asked == []


def test_a_voice_is_fetched_by_name_and_verified(server, home, monkeypatch):
    monkeypatch.setattr(piper.importlib.util, "find_spec", lambda _: True)
    name, files = "en_US-test-low", {"en/v.onnx": b"weights", "en/v.onnx.json": b"{}"}
    listing = {
        name: {"files": {f: {"md5_digest": hashlib.md5(data).hexdigest()} for f, data in files.items()}}
    }
    server.files = {"/voices.json": json.dumps(listing).encode(), **{f"/{f}": b"torn" for f in files}}
    for wanted, message in ((name, "damaged"), ("en_US-other-low", "no voice")):
        with pytest.raises(Problem, match=message):
            piper.find_voice(wanted, print)
    assert list((home / "voices").iterdir()) == []

    server.files |= {f"/{f}": data for f, data in files.items()}
    model = piper.find_voice(name, print)
    assert model.read_bytes() == b"weights"
    assert piper.find_voice(name, pytest.fail) == piper.find_voice(str(model.parent), pytest.fail) == model
