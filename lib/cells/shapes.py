#!/usr/bin/python3
"""Writes shapes.c, the glyph tables of the two ASCII modes.

    python3 lib/cells/shapes.py [FONT.ttf] | clang-format --assume-filename=x.c >lib/cells/shapes.c

ascii-fill is measured from DejaVu Sans Mono (https://dejavu-fonts.github.io: Bitstream Vera,
copyright 2003 Bitstream, Inc., with the DejaVu changes in the public domain). Only a few averages
of each glyph are kept. Needs Pillow and NumPy; the build does not run it.
"""
import pathlib
import re
import sys

import numpy as np
from PIL import Image, ImageDraw, ImageFont

FONT = sys.argv[1] if len(sys.argv) > 1 else "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf"
HEADER = pathlib.Path(__file__).with_name("shapes.h").read_text()
NUMBERS = {name: int(value) for name, value in re.findall(r"#define DIO_(\w+) (\d+)", HEADER)}

# ascii, where a cell has no edge: each glyph with the tone, from 0 to 215, at which it starts.
# Colour carries part of the tone, so with it the dense glyphs can start sooner.
COLOR_RAMP = [(0, " "), (8, "."), (20, ":"), (40, "+"), (56, "%"), (76, "#"), (108, "@")]
PLAIN_RAMP = [(0, " "), (8, "."), (28, ":"), (54, "+"), (86, "%"), (120, "#"), (164, "@")]

# ascii, at an edge: a shape of 2x4 samples from the top, its heavy glyph and its light one. These
# follow the conventions of ASCII art more than any font: "d8b" over "Y8P" reads as round.
OUTLINES = r"""
#. .. .. ..  ` `    .# .. .. ..  ' '    .. #. .. ..  ' '    .. .# .. ..  ' '
.. .. #. ..  . .    .. .. .# ..  . .    .. .. .. #.  . .    .. .. .. .#  , .
#. #. .. ..  ' '    .# .# .. ..  ' `    .. .. #. #.  , .    .. .. .# .#  , .
.. #. #. ..  : :    .. .# .# ..  : :    #. #. #. ..  ! :    .# .# .# ..  ! :
.. #. #. #.  i :    .. .# .# .#  i :    #. #. #. #.  | :    .# .# .# .#  | :
## .. .. ..  " '    .. ## .. ..  - -    .. .. ## ..  - -    .. .. .. ##  _ .
## #. .. ..  " '    ## .# .. ..  " `    .. .. #. ##  _ .    .. .. .# ##  _ .
## ## .. ..  " '    .. ## ## ..  = -    .. .. ## ##  o .    ## .. .. ##  = :
## ## ## ..  M :    .. ## ## ##  g :    ## .. ## ##  8 :    ## ## .. ##  8 :
.. .# ## ##  a .    .. #. ## ##  a .    ## ## #. ..  P '    ## ## .# ..  Y '
.# .# ## ##  d :    #. #. ## ##  b :    ## ## #. #.  P :    ## ## .# .#  Y :
.# ## ## ##  d :    #. ## ## ##  b :    ## ## ## #.  P :    ## ## ## .#  9 :
.# .# .# ##  J :    #. #. #. ##  L :    ## #. #. #.  F :    ## .# .# .#  7 :
.# .# #. #.  / /    #. #. .# .#  \ \    .# ## ## #.  / /    #. ## ## .#  \ \
.# ## ## .#  { :    #. ## ## #.  } :    ## #. #. ##  C (    ## .# .# ##  3 )
.# #. #. .#  ( (    #. .# .# #.  ) )    ## ## ## ##  # :
"""

# ascii-fill. Letters draw the eye, so one must fit better than a mark to be chosen.
FILL = " _.,'`\"^-=~*:|/\\()[]LJF7PYbdaoj;"
LETTER_WEIGHT = 0.68
# How much the eye blurs, in pixels of an 8x16 cell, and how much it still minds the sharp strokes.
BLUR, RIDGE = 2.0, 0.02


def ascii_codes(steps: list[tuple[int, str]]) -> str:
    tones = range(0, NUMBERS["ASCII_LIGHT"] * NUMBERS["ASCII_TONE_STEP"], NUMBERS["ASCII_TONE_STEP"])
    ramp = [[glyph for start, glyph in steps if start <= tone][-1] for tone in tones]
    words = OUTLINES.split()
    entries = [words[i:i + 6] for i in range(0, len(words), 6)]
    shapes = np.array([[mark == "#" for mark in "".join(entry[:4])] for entry in entries], float)
    # Ink that is merely in the next sample costs less than ink that is missing.
    y, x = np.divmod(np.arange(8), 2)
    nearness = np.exp(-((x[:, None] - x) ** 2 + (y[:, None] - y) ** 2) / 1.2)
    nearest = []
    for mask in range(256):
        misses = shapes - [mask >> bit & 1 for bit in range(8)]
        nearest.append(entries[((misses @ nearness) * misses).sum(1).round(6).argmin()])
    return "".join(ramp + [entry[5] for entry in nearest] + [entry[4] for entry in nearest])


def blur(plane: np.ndarray) -> np.ndarray:
    kernel = np.exp(-np.arange(-8, 9) ** 2 / (2 * BLUR**2))
    for axis in 0, 1:
        plane = np.apply_along_axis(np.convolve, axis, plane, kernel / kernel.sum(), "same")
    return plane


def measure(glyph: str) -> tuple[np.ndarray, float, float, float]:
    """A glyph's pattern, reach, strength and ink share, as shapes.h describes them."""
    if glyph == " ":
        return np.zeros(8), 0, 0, 0
    image = Image.new("L", (48, 96))
    ImageDraw.Draw(image).text((0, 1), glyph, font=ImageFont.truetype(FONT, 80), fill=255)
    ink = np.asarray(image, float).reshape(16, 6, 8, 6).mean((1, 3)) / 255
    cover = ink.mean()
    seen = blur(np.pad(ink - cover, 12))
    length = np.sqrt(((seen**2).sum() + RIDGE * ((ink - cover) ** 2).sum()) / 16)
    pattern = blur(seen)[12:-12, 12:-12].reshape(4, 4, 2, 4).mean((1, 3)).ravel()
    reach = length / (1 - cover) * (1 + NUMBERS["FILL_OVERSHOOT"] / 100)
    weight = np.sqrt(LETTER_WEIGHT) if glyph.isalnum() else 1
    return ((pattern - pattern.mean()) / length * weight, reach * weight,
            (1 - cover) / length / weight / 16, cover / (1 - cover))


def fractions(values) -> str:
    assert all(abs(value) < 1 for value in values)
    return "{" + ", ".join(str(round(value * 32768)) for value in values) + "}"


def characters(text: str) -> str:
    return "{" + ", ".join("'\\" + c + "'" if c in "\\'" else f"'{c}'" for c in text) + "}"


assert len(FILL) == NUMBERS["FILL_GLYPHS"] and len(ascii_codes(COLOR_RAMP)) == NUMBERS["ASCII_CODES"]
patterns, reaches, strengths, ink_shares = zip(*map(measure, FILL))
print(f"""/* Written by shapes.py, partly from measurements of the font DejaVu Sans Mono. */
#include "cells/shapes.h"

const uint32_t dio_ascii_codes[DIO_ASCII_CODES] = {characters(ascii_codes(COLOR_RAMP))};

const uint32_t dio_ascii_plain_codes[DIO_ASCII_CODES] = {characters(ascii_codes(PLAIN_RAMP))};

const uint32_t dio_fill_codes[DIO_FILL_GLYPHS] = {characters(FILL)};

const int16_t dio_fill_patterns[8][DIO_FILL_GLYPHS] = {{{", ".join(map(fractions, zip(*patterns)))}}};

const int16_t dio_fill_reaches[DIO_FILL_GLYPHS] = {fractions(reaches)};

const int16_t dio_fill_strengths[DIO_FILL_GLYPHS] = {fractions(strengths)};

const int16_t dio_fill_ink_shares[DIO_FILL_GLYPHS] = {fractions(ink_shares)};""")
