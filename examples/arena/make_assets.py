"""Writes the arena's map, sprites and sounds into assets/. It needs SoX for the Ogg files."""
import pathlib
import random
import struct
import subprocess
import zlib

ASSETS = pathlib.Path(__file__).parent / "assets"
COLORS = {
    "k": "221c35", "w": "ffffff", "s": "ffcf9e", "b": "3b62e0", "B": "2a3f9e", "y": "ffd83d",
    "r": "f0475f", "R": "b02a55", "p": "ffa3b5", "g": "62b54a", "G": "56a544", "l": "3c8f45",
    "L": "256b3f", "t": "7a4a2b", "d": "d9b779", "D": "c7a266", "a": "a9b0c0", "A": "6f7790",
    "m": "3f8fe0", "M": "8fd0ff",
}
Picture = list[str]

WIZARD = """
.......kk.......
......kbbk......
.....kbbybk.....
....kbbbbbbk....
..kkbbbbbbbbkk..
.kBBBBBBBBBBBBk.
..kkssksssksk...
...kssksssksk...
...kwssssswwk...
...kbwwwwwwbk...
..kbbbwwwwbbbk..
..ksbbbwwbbbsk..
...kbbbbbbbbk...
...kBBBBBBBBk...
""".split()
FEET = [["....kttkkttk....", ".....kk..kk....."], ["...kttk.kkk.....", "....kk.........."],
        [".....kkk.kttk...", "..........kk...."]]
SLIME = """
......kkkk......
....kkrrrrkk....
...krpprrrrrk...
..krprrrrrrrrk..
..krrwkrrwkrrk..
.krrrwkrrwkrrrk.
.krrrrrrrrrrrrk.
.kRrrrrkkrrrrRk.
.kRRRRRRRRRRRRk.
..kkkkkkkkkkkk..
""".split()
TREE = """
.....kkkkkk.....
...kkllllllkk...
..klllggllllLk..
.kllgggglllllLk.
.kllggllllllLLk.
kllllllllgglLLLk
klllllllggllLLLk
kLllggllllllLLLk
kLlllgllllLLLLLk
kLLlllllLLLLLLLk
.kLLLLLLLLLLLLk.
.kLLLLLLLLLLLLk.
..kkLLLLLLLLkk..
....kkkttkkk....
""".split() + ["......kttk......"] * 7 + [".....kttttk.....", "....kttkkttk....", ".....kk..kk....."]
# Walls, water, path and flowers; and on grass, trees, slimes and the hero.
PLAN = """
##################
#.,....T...#...S.#
#...T......#.,...#
#.@::::::::::::..#
#..:...,...#..:T.#
#.,:.~~~..T####:##
#..:.~~~~.....:..#
#T.:..~~..S.,.:.S#
#..::::::::::::..#
#.S...,...T....,.#
##################
""".split()


def rgba(picture: Picture) -> list[bytes]:
    return [b"".join(bytes.fromhex(COLORS[c] + "ff" if c in COLORS else "00000000") for c in row)
            for row in picture]


def write_png(name: str, picture: Picture) -> None:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", len(picture[0]), len(picture), 8, 6, 0, 0, 0)
    rows = zlib.compress(b"".join(b"\0" + row for row in rgba(picture)), 9)
    (ASSETS / name).write_bytes(
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND", b""))


def write_aseprite(name: str, tags: dict[str, list[tuple[Picture, int]]]) -> None:
    """Each tag has its pictures with their milliseconds. A slice puts the pivot at the feet."""
    def chunk(kind: int, data: bytes) -> bytes:
        return struct.pack("<IH", len(data) + 6, kind) + data

    def text(words: str) -> bytes:
        return struct.pack("<H", len(words)) + words.encode()

    frames = [frame for tagged in tags.values() for frame in tagged]
    ranges, first = b"", 0
    for tag, tagged in tags.items():
        ranges += struct.pack("<HHBH10x", first, first + len(tagged) - 1, 0, 0) + text(tag)
        first += len(tagged)
    chunks = [
        chunk(0x2004, struct.pack("<6HB3x", 3, 0, 0, 0, 0, 0, 255) + text("body")),
        chunk(0x2018, struct.pack("<H8x", len(tags)) + ranges),
        chunk(0x2022, struct.pack("<II4x", 1, 2) + text("feet") + struct.pack("<7i", 0, 0, 0, 16, 16, 8, 16)),
    ]
    body = b""
    for picture, milliseconds in frames:
        cel = struct.pack("<HhhBH7xHH", 0, 0, 16 - len(picture), 255, 2, 16, len(picture))
        chunks.append(chunk(0x2005, cel + zlib.compress(b"".join(rgba(picture)))))
        data = b"".join(chunks)
        body += struct.pack("<IHHH2xI", len(data) + 16, 0xF1FA, len(chunks), milliseconds, len(chunks)) + data
        chunks = []
    header = struct.pack("<I5HIH14xHBB", 128 + len(body), 0xA5E0, len(frames), 16, 16, 32, 1, 100, 0, 1, 1)
    (ASSETS / name).write_bytes(header.ljust(128, b"\0") + body)


def speckled(ground: str, specks: list[str], seed: int) -> Picture:
    rows = [[ground] * 16 for _ in range(16)]
    chance = random.Random(seed)
    for speck in specks:
        x, y = chance.randrange(1, 16 - len(speck)), chance.randrange(1, 15)
        rows[y][x:x + len(speck)] = speck
    return ["".join(row) for row in rows]


def write_map() -> None:
    wall = (["aaaaaaaAaaaaaaaa"] * 7 + ["A" * 16] + ["aaaaaaaaaaaaaaaA"] * 7 + ["A" * 16])
    tiles = [speckled("g", ["GG"] * 5, 1), speckled("g", ["GG", "wy", "y", "GG", "w"], 2),
             speckled("d", ["DD"] * 5, 3), wall, speckled("m", ["MMM"] * 3, 4), speckled("m", ["MM"] * 3, 5)]
    write_png("ground.png", ["".join(rows) for rows in zip(*tiles)])
    write_png("tree.png", TREE)
    grid = ",\n".join(",".join(str(".,:#~".find(c) + 1 or 1) for c in row) for row in PLAN)
    objects = []
    for y, row in enumerate(PLAN):
        for x, c in enumerate(row):
            start = f'  <object id="{len(objects) + 1}"'
            if c == "T":
                objects.append(f'{start} type="tree" gid="7" x="{16 * x}" y="{16 * y + 16}" width="16" height="24"/>')
            elif c in "@S":
                kind = "hero" if c == "@" else "slime"
                objects.append(f'{start} type="{kind}" x="{16 * x + 8}" y="{16 * y + 12}"><point/></object>')
    size = f'width="{len(PLAN[0])}" height="{len(PLAN)}"'
    solid = '<properties><property name="solid" type="bool" value="true"/></properties>'
    (ASSETS / "garden.tmx").write_text("\n".join([
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<map version="1.10" orientation="orthogonal" renderorder="right-down" {size} tilewidth="16"'
        f' tileheight="16" nextlayerid="3" nextobjectid="{len(objects) + 1}">',
        ' <tileset firstgid="1" name="ground" tilewidth="16" tileheight="16" tilecount="6" columns="6">',
        '  <image source="ground.png" width="96" height="16"/>',
        f'  <tile id="3">{solid}</tile>',
        f'  <tile id="4">{solid}',
        '   <animation><frame tileid="4" duration="500"/><frame tileid="5" duration="500"/></animation>',
        '  </tile>',
        ' </tileset>',
        ' <tileset firstgid="7" name="trees" tilewidth="16" tileheight="24" tilecount="1" columns="0">',
        '  <tile id="0"><image source="tree.png" width="16" height="24"/></tile>',
        ' </tileset>',
        f' <layer id="1" name="ground" {size}>', '  <data encoding="csv">', grid, '</data>', ' </layer>',
        ' <objectgroup id="2" name="actors">', *objects, ' </objectgroup>', '</map>', ""]))


def write_ogg(name: str, *synth: str) -> None:
    subprocess.run(["sox", "-R", "-n", "-r", "22050", "-C", "0", "--comment", "", ASSETS / name, "synth", *synth],
                   check=True)


write_map()
write_aseprite("hero.aseprite", {
    "stand": [(WIZARD + FEET[0], 600), (WIZARD[:12] + WIZARD[13:] + FEET[0], 400)],
    "walk": [(WIZARD + FEET[step], 110) for step in (1, 0, 2, 0)],
})
write_aseprite("slime.aseprite", {
    "hop": [(SLIME, 250), (SLIME[:3] + SLIME[4:6] + SLIME[7:], 120), (SLIME + ["." * 16] * 2, 180)],
})
write_ogg("zap.ogg", "0.15", "square", "1400:300", "fade", "t", "0.005", "0.15", "0.12", "gain", "-20")
write_ogg("splat.ogg", "0.25", "brownnoise", "fade", "t", "0.005", "0.25", "0.22", "gain", "-6")
