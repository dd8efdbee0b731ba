"""The demo's images: sprites.txt, and the scenery and letters that are computed here.

In ascii, what is darker than about a sixth of white is left blank. The sky and the bodies of the
hills stay below that, so they enrich the block modes and leave ascii its empty ground.
"""
import math
import pathlib
import subprocess
from typing import Callable, Iterator

Color = tuple[int, int, int, int]
Image = list[list[Color]]
CLEAR: Color = (0, 0, 0, 0)


def rgb(digits: str, alpha: float = 255) -> Color:
    red, green, blue = bytes.fromhex(digits)
    return red, green, blue, round(alpha)


def mix(a: Color, b: Color, share: float) -> Color:
    share = min(max(share, 0), 1)
    red, green, blue, alpha = (round(x + (y - x) * share) for x, y in zip(a, b))
    return red, green, blue, alpha


def paint(width: int, height: int, shade: Callable[[float, float], Color]) -> Image:
    return [[shade(x + 0.5, y + 0.5) for x in range(width)] for y in range(height)]


def sheets(source: pathlib.Path) -> Iterator[tuple[str, Image]]:
    def colors(words: list[str]) -> dict[str, Color]:
        return {word[0]: rgb(word[2:]) for word in words}

    shared = {".": CLEAR}
    for paragraph in source.read_text().split("\n\n"):
        lines = [line.split() for line in paragraph.splitlines() if not line.startswith(";")]
        if lines and lines[0][0] == "sheet":
            palette = shared | colors(lines[0][2:])
            image: Image = []
            for frames in lines[1:]:
                repeats = int(frames.pop()[1:]) if frames[-1].startswith("*") else 1
                image += [[palette[letter] for letter in "".join(frames)]] * repeats
            yield lines[0][1], image
        else:
            for line in lines:
                shared |= colors(line[1:])


def sky(_: float, y: float) -> Color:
    return mix(rgb("020210"), rgb("1c1238"), (y // 4 / 21) ** 1.5)


def moon(x: float, y: float) -> Color:
    inside = 10 - math.hypot(x - 10, y - 10)
    beyond_shadow = math.hypot(x - 4.5, y - 7.5) - 9
    if inside < 0:
        return CLEAR
    if beyond_shadow < 0:
        return rgb("10122a")
    return mix(rgb("8fa6e8"), rgb("eef4ff"), beyond_shadow / 4)


def halo(x: float, y: float) -> Color:
    nearness = max(1 - math.hypot(x - 28, y - 28) / 28, 0)
    return rgb("ff9a30", 11 * math.ceil(min(nearness, 0.6) * 6))


def beam(x: float, y: float) -> Color:
    inside = abs(y - 12) < 2 + x / 9.6
    return rgb("ffe27a", 210 * (1 - x / 96) ** 1.2) if inside else CLEAR


def mountains(x: float, y: float) -> Color:
    peaks = [(30, 2), (74, 16), (128, 8), (170, 22), (214, 12)]
    slopes = [(top + abs(offset) * 0.8, offset) for middle, top in peaks
              for offset in [(x - middle + 128) % 256 - 128]]
    ridge, offset = min(slopes)
    if y < ridge:
        return CLEAR
    if y < ridge + 1.5:
        return rgb("453f86" if offset > 0 else "37326e")
    return rgb("1a173c" if offset > 2 * math.sin(y / 2) else "121030")


def pines(x: float, y: float) -> Color:
    for middle, top in [(14, 4), (36, 18), (104, 12), (150, 22), (170, 0)]:
        depth, across = y - top, abs(x - middle)
        reach = 0.5 + depth * 0.2 + depth % 8 * 0.5
        if 0 <= depth and y < 38 and across < reach:
            return rgb("14584e" if x - middle > reach - 3 else "0e403e")
        if 0 <= depth and across < 1:
            return rgb("14484a")
    return CLEAR


def willows(x: float, y: float) -> Color:
    for middle, top, radius in [(30, 4, 18), (124, 16, 14)]:
        across = x - middle
        if abs(across) < radius:
            crown = top + radius * 0.7 * (1 - math.sqrt(1 - (across / radius) ** 2))
            hem = top + radius * 1.3 + 4 * math.sin(x // 4 * 2.4)
            if crown <= y < crown + 4 or (crown <= y < hem and x % 4 < 1):
                return rgb("0c6a28" if y < crown + 2 else "045820")
            if y > crown and abs(across - math.sin(y / 7) * 1.5) < 1.5:
                return rgb("3a3830")
    return CLEAR


def clouds(x: float, y: float) -> Color:
    puffs = [(18, 14, 7), (30, 11, 10), (43, 14, 7), (112, 34, 6), (123, 32, 9), (135, 35, 5)]
    depths = [radius - math.hypot((x - cx) * 0.8, y - cy) for cx, cy, radius in puffs
              if y < (16 if cy < 20 else 36)]
    depth = max(depths, default=-1)
    return CLEAR if depth < 0 else rgb("454a80" if depth < 1.5 else "23254a")


def sea(x: float, y: float) -> Color:
    depth = y - 3.4 + 3.4 * abs(x % 16 / 8 - 1) ** 1.6
    if depth < 0:
        return CLEAR
    if y < 4:
        return rgb("6cc4ff")
    if y < 8:
        return rgb("2470e0" if y < 6 else "164aa8")
    return rgb("1c58b0" if y // 1 % 4 == 1 and (x + y // 4 * 13) % 32 < 8 else "0a2460")


def arc(x: float, y: float, rx: float, ry: float, start: int, end: int) -> list[tuple[float, float]]:
    step = 10 if end > start else -10
    return [(x + rx * math.cos(math.radians(a)), y + ry * math.sin(math.radians(a)))
            for a in range(start, end + step, step)]


# Each letter is the path of a round pen, 4 pixels wide, in a box of 16x20. Only those in use.
STROKES = {
    "A": [[(2, 18), *arc(8, 8, 6, 6, 180, 360), (14, 18)], [(2, 14), (14, 14)]],
    "D": [[(2, 2), *arc(7, 10, 7, 8, -90, 90), (2, 18), (2, 2)]],
    "E": [[(14, 2), (2, 2), (2, 18), (14, 18)], [(2, 10), (10, 10)]],
    "H": [[(2, 2), (2, 18)], [(14, 2), (14, 18)], [(2, 10), (14, 10)]],
    "I": [[(4, 2), (12, 2)], [(8, 2), (8, 18)], [(4, 18), (12, 18)]],
    "M": [[(2, 18), (2, 2), (8, 11), (14, 2), (14, 18)]],
    "N": [[(2, 18), (2, 2), (14, 18), (14, 2)]],
    "O": [[*arc(8, 8, 6, 6, 180, 360), *arc(8, 12, 6, 6, 0, 180), (2, 8)]],
    "P": [[(2, 18), (2, 2), *arc(10, 6, 4, 4, -90, 90), (2, 10)]],
    "R": [[(2, 18), (2, 2), *arc(10, 6, 4, 4, -90, 90), (2, 10)], [(8, 10), (14, 18)]],
    "S": [[(13, 2), *arc(6, 6, 4, 4, -90, -270), *arc(10, 14, 4, 4, -90, 90), (3, 18)]],
    "T": [[(2, 2), (14, 2)], [(8, 2), (8, 18)]],
    "U": [[(2, 2), *arc(8, 12, 6, 6, 180, 0), (14, 2)]],
}


def letters(x: float, y: float) -> Color:
    point = complex(x % 16, y)
    for stroke in STROKES.get(chr(ord("A") + int(x // 16)), []):
        corners = [complex(*corner) for corner in stroke]
        for a, b in zip(corners, corners[1:]):
            along = min(max(((point - a) / (b - a)).real, 0), 1) if a != b else 0
            if abs(point - a - (b - a) * along) <= 2.1:
                return mix(rgb("ffffff"), rgb("c8a8b8"), y // 4 / 4)
    return CLEAR


def planet(x: float, y: float) -> Color:
    turned = complex(x - 32, y - 24) * complex(math.cos(0.35), math.sin(0.35))
    ring = math.hypot(turned.real, turned.imag * 3.6)
    on_globe = abs(turned) < 16
    if 22 < ring < 31 and (turned.imag > 0 or not on_globe):
        return mix(rgb("7ff0ff"), rgb("5a7cff"), (ring - 22) / 9)
    if not on_globe:
        return CLEAR
    band = mix(rgb("ff6a3c"), rgb("ffe0a0"), 0.5 + 0.5 * math.sin(turned.imag * 0.7))
    return mix(band, rgb("401028"), (math.hypot(x - 26, y - 17) - 10) / 18)


def images(folder: pathlib.Path) -> Iterator[tuple[str, Image]]:
    yield from sheets(folder / "sprites.txt")
    for name, width, height, shade in [
        ("sky.png", 160, 96, sky), ("moon.png", 20, 20, moon), ("halo.png", 56, 56, halo),
        ("beam.png", 96, 24, beam), ("mountains.png", 256, 60, mountains),
        ("pines.png", 200, 52, pines), ("willows.png", 180, 52, willows),
        ("clouds.png", 190, 36, clouds), ("sea.png", 32, 20, sea),
        ("letters.png", 26 * 16, 20, letters), ("planet.jpg", 64, 48, planet),
        ("planet.png", 64, 48, planet), ("rose.bmp", 40, 40, rose),
    ]:
        yield name, paint(width, height, shade)


def rose(x: float, y: float) -> Color:
    """A compass rose, whose red point shows how it has been turned or flipped."""
    for turn in range(4):
        turned = complex(x - 20, y - 20) * 1j**turn
        if turned.imag < 0 and abs(turned.real) < min(-turned.imag + 0.1, (20 + turned.imag) / 3):
            light, dark = ("ff5a4a", "c02838") if turn == 0 else ("fff3c4", "e0a040")
            return rgb(light if turned.real < 0 else dark)
    return rgb("2fa8e0" if 12 < math.hypot(x - 20, y - 20) < 14.5 else "000000")


FORMATS = {
    ".png": ["-define", "png:exclude-chunks=all"],
    ".jpg": ["-alpha", "off", "-quality", "92", "-sampling-factor", "1x1"],
    ".bmp": ["-alpha", "off", "-type", "palette", "-compress", "RLE", "-define", "bmp:format=bmp3"],
}


def write(sources: pathlib.Path, assets: pathlib.Path) -> None:
    for name, image in images(sources):
        if any(len(row) != len(image[0]) for row in image):
            raise SystemExit(f"the rows of {name} differ in length")
        path = assets / name
        command = ["convert", "-size", f"{len(image[0])}x{len(image)}", "-depth", "8", "rgba:-",
                   "-strip", *FORMATS[path.suffix], str(path)]
        pixels = bytes(channel for row in image for color in row for channel in color)
        subprocess.run(command, input=pixels, check=True)
