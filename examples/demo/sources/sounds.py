"""The demo's sounds: a small synthesizer that plays tunes.txt."""
import array
import io
import math
import pathlib
import random
import subprocess
import sys
import wave
from typing import Iterator

EFFECT_RATE, MUSIC_RATE = 12000, 48000
# The strength of each harmonic, the seconds of the attack, and how fast the note dies away.
INSTRUMENTS = {
    "bell": ({1: 0.8, 2: 0.15, 4: 0.12}, 0.003, 3.5),
    "pluck": ({1: 0.6, 2: 0.3, 3: 0.15}, 0.003, 7.0),
    "flute": ({1: 0.8, 2: 0.1, 3: 0.18}, 0.015, 1.5),
    "bass": ({1: 0.75, 2: 0.3, 3: 0.1}, 0.008, 2.0),
    "hiss": ({}, 0.002, 6.0),
}
RELEASE = 0.05


def pitch(note: str) -> float:
    semitone = "C.D.EF.G.A.B".index(note[0]) + note.count("#") - note.count("b")
    return 440 * 2 ** (int(note[-1]) - 4 + (semitone - 9) / 12)


def play(instrument: str, step: str, seconds: float, rate: int) -> Iterator[float]:
    harmonics, attack, decay = INSTRUMENTS[instrument]
    first, last = pitch(step.split(">")[0]), pitch(step.split(">")[-1])
    noise = random.Random(1)
    phase = hiss = 0.0
    for index in range(int((seconds + RELEASE) * rate)):
        time = index / rate
        frequency = first * (last / first) ** min(time / seconds, 1)
        phase += math.tau * frequency / rate
        if harmonics:
            value = sum(strength * math.sin(phase * n) for n, strength in harmonics.items()
                        if frequency * n < rate / 2)
        else:
            hiss += (noise.random() * 4 - 2 - hiss) * min(frequency * 3 / rate, 1)
            value = hiss
        yield value * min(time / attack, 1, (seconds + RELEASE - time) / RELEASE) * math.exp(-decay * time)


def render(lines: list[str], step_seconds: float, rate: int, loop: bool) -> list[float]:
    parts: dict[tuple[str, float], list[str]] = {}
    for line in lines:
        instrument, volume, *steps = line.replace(":", " ").replace("|", " ").split()
        parts.setdefault((instrument, float(volume)), []).extend(steps)
    seconds = max(map(len, parts.values())) * step_seconds + (0 if loop else RELEASE)
    samples = [0.0] * round(seconds * rate)
    for (instrument, volume), steps in parts.items():
        for at, step in enumerate(steps):
            if step in "-.":
                continue
            length = 1
            while steps[at + length:at + length + 1] == ["-"]:
                length += 1
            # The end of a loop rings on into its start.
            for index, value in enumerate(play(instrument, step, length * step_seconds, rate),
                                          round(at * step_seconds * rate)):
                samples[index % len(samples)] += value * volume
    if not loop:
        return [0.55 * value for value in samples]  # room for several at once, over the music
    echo = round(3 * step_seconds * rate)
    return [0.7 * value + 0.18 * samples[index - echo] for index, value in enumerate(samples)]


def wav(samples: list[float], rate: int) -> bytes:
    whole = array.array("h", (round(value * 32767) for value in samples))
    if sys.byteorder == "big":
        whole.byteswap()
    result = io.BytesIO()
    with wave.open(result, "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(whole.tobytes())
    return result.getvalue()


def write(sources: pathlib.Path, assets: pathlib.Path) -> None:
    for paragraph in (sources / "tunes.txt").read_text().split("\n\n"):
        lines = [line for line in paragraph.splitlines() if not line.startswith(";")]
        if not lines:
            continue
        _, name, step_seconds = lines[0].split()
        music = name.endswith(".mp3")
        rate = MUSIC_RATE if music else EFFECT_RATE
        data = wav(render(lines[1:], float(step_seconds), rate, music), rate)
        if music:
            # Below 64 kbit/s at a constant rate, lame omits the header that makes a loop seamless.
            command = ["lame", "--quiet", "-V", "9", "--resample", "48", "-", str(assets / name)]
            subprocess.run(command, input=data, check=True)
        else:
            (assets / name).write_bytes(data)
