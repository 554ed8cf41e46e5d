"""What the tests of a tree of bitmaps share."""

import json
import os
from pathlib import Path

import numpy as np
from PIL import Image
from support import clears, noise

from unstamp import flip

ART = {"logo.png": noise(4, 4, 0), "16/logo.png": noise(4, 5, 1), "32/old/logo.png": noise(5, 5, 2)}


def put(path, content):
    """Write a text, or a board as the bitmap that the name asks for."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, str):
        path.write_text(content)
    elif path.suffix == ".npy":
        np.save(path, content)
    else:
        Image.fromarray(~content).save(path)


def point(link, target):
    """Make a link, or point it elsewhere."""
    Path(link).parent.mkdir(parents=True, exist_ok=True)
    Path(link).unlink(missing_ok=True)
    os.symlink(target, link)


def files(folder):
    return sorted(str(p.relative_to(folder)) for p in Path(folder).rglob("*") if p.is_file())


def stamps(folder):
    """For each file, what changes if it is written or replaced."""
    found = {name: Path(folder, name).stat() for name in files(folder)}
    return {name: (stat.st_ino, stat.st_mtime_ns) for name, stat in found.items()}


def is_proven(path, board):
    result = json.loads(Path(path).read_text())
    bound = flip.verify_certificate(board, result["certificate"])
    return clears(board, result["rectangles"]) and bound == len(result["rectangles"])


def fail_to_list(monkeypatch):
    scandir = os.scandir

    def guarded(path):
        if str(path).endswith("art/16"):
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", guarded)
