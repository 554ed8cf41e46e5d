"""Drive a headless Firefox over its Marionette protocol, on a port that it picks."""

import json
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
# With no cache of whole pages, Back loads the page again and restores the controls' values.
SETTINGS = {"marionette.port": 0, "browser.sessionhistory.max_total_viewers": 0}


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
                    return result.get("value")

                receive()
                ask("NewSession")
                yield ask
        finally:
            process.terminate()
