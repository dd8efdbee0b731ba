#!/usr/bin/env python3
"""Remakes every file in ../assets. Needs ImageMagick and lame; `make demo-assets` runs it."""
import pathlib

import pictures
import sounds

SOURCES = pathlib.Path(__file__).resolve().parent
pictures.write(SOURCES, SOURCES.parent / "assets")
sounds.write(SOURCES, SOURCES.parent / "assets")
