"""The two browsers, with the same few commands for each. Firefox is driven over Marionette."""

import base64
import json
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
# With no cache of whole pages, Back loads the page again and restores the controls' values.
SETTINGS = {"marionette.port": 0, "browser.sessionhistory.max_total_viewers": 0}
SIDES = "top", "left", "bottom", "right"
# As WebDriver writes them.
KEYS = {"Control": "\ue009", "Meta": "\ue03d", "Space": " ", "End": "\ue010", "Home": "\ue011"}
KEYS |= {"ArrowRight": "\ue014"}
PAPERS = {"A4": {"width": 21, "height": 29.7}, "Letter": {"width": 21.59, "height": 27.94}}


@contextmanager
def firefox(profile):
    """Yield a function that sends one WebDriver command and returns its value."""
    profile.mkdir()
    lines = (f'user_pref("{name}", {value});' for name, value in SETTINGS.items())
    (profile / "user.js").write_text("\n".join(lines))
    words = [FIREFOX, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port = profile / "MarionetteActivePort"
            while not (port.exists() and port.read_text()):
                assert process.poll() is None
                time.sleep(0.1)
            with socket.create_connection(("127.0.0.1", int(port.read_text())), 120) as link:
                stream = link.makefile("rb")

                def receive():
                    return json.loads(
                        stream.read(int(b"".join(iter(lambda: stream.read(1), b":"))))
                    )

                def ask(command, **parameters):
                    message = json.dumps([0, 0, f"WebDriver:{command}", parameters])
                    link.sendall(f"{len(message)}:{message}".encode())
                    _, _, error, result = receive()
                    assert error is None, error
                    return (result or {}).get("value")

                receive()
                ask("NewSession")
                yield ask
        finally:
            process.terminate()


class Chromium:
    def __init__(self, page):
        self.page = page

    def open(self, path, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.goto(path.as_uri())

    def run(self, script):
        return self.page.evaluate(f"() => {{ {script} }}")

    def wheel(self, x, y, down, key=None):
        self.page.mouse.move(x, y)
        if key:
            self.page.keyboard.down(key)
        self.page.mouse.wheel(0, down)
        if key:
            self.page.keyboard.up(key)

    def click_and_type(self, x, y, text):
        self.page.mouse.click(x, y)
        self.page.keyboard.type(text)

    def key(self, name):
        self.page.keyboard.press(name)

    def pdf(self, paper="A4", landscape=False):
        return self.page.pdf(format=paper, landscape=landscape, margin=dict.fromkeys(SIDES, "1cm"))


class Firefox:
    def __init__(self, ask):
        self.ask = ask

    def open(self, path, width, height):
        """The window is as near to that size as Firefox allows."""
        self.ask("SetWindowRect", width=width, height=height)
        self.ask("Navigate", url=path.as_uri())

    def run(self, script):
        return self.ask("ExecuteScript", script=script)

    def act(self, kind, *actions):
        self.ask("PerformActions", actions=[{"type": kind, "id": kind, "actions": actions}])

    def wheel(self, x, y, down, key=None):
        if key:
            self.act("key", {"type": "keyDown", "value": KEYS[key]})
        self.act("wheel", {"type": "scroll", "x": x, "y": y, "deltaX": 0, "deltaY": down})
        self.ask("ReleaseActions")

    def click_and_type(self, x, y, text):
        click = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self.act("pointer", {"type": "pointerMove", "x": x, "y": y}, *click)
        self.act(
            "key", *({"type": kind, "value": c} for c in text for kind in ("keyDown", "keyUp"))
        )

    def key(self, name):
        self.act("key", *({"type": kind, "value": KEYS[name]} for kind in ("keyDown", "keyUp")))

    def pdf(self, paper="A4", landscape=False):
        orientation = "landscape" if landscape else "portrait"
        return base64.b64decode(self.ask("Print", page=PAPERS[paper], orientation=orientation))
