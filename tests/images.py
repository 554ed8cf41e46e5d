"""What the tests of images share."""

import io

import numpy as np
from PIL import Image
from support import noise

from unstamp import flip

CELLS = noise(11, 13, 0)
GREY = np.where(CELLS, 0, 255).astype(np.uint8)
PICTURE = Image.fromarray(GREY)


def read(data, **options):
    notes = []
    (board,) = flip.read(data, note=notes.append, **options)
    return f"{board}\n", notes


def saved(image, format, **options):
    data = io.BytesIO()
    image.save(data, format, **options)
    return data.getvalue()
