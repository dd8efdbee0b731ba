#!/usr/bin/python3
"""Writes unicode_ranges.c from utf8proc 2.8.0, which holds the Unicode Character Database 15.0.

    python3 lib/graphics/unicode.py [LIBRARY] | clang-format --assume-filename=x.c \\
        >lib/graphics/unicode_ranges.c

Saved traces depend on every class, so no other version will do. The build does not run this.
"""
import ctypes
import sys

UTF8PROC = ctypes.CDLL(sys.argv[1] if len(sys.argv) > 1 else "libutf8proc.so.2")
UTF8PROC.utf8proc_version.restype = UTF8PROC.utf8proc_category_string.restype = ctypes.c_char_p
UTF8PROC.utf8proc_decompose_char.restype = ctypes.c_ssize_t
COMPAT, DECOMPOSE = 1 << 2, 1 << 4

# As in unicode.h and unicode_ranges.h.
NARROW, WIDE, MARK, INVISIBLE, UNSAFE = range(5)
ASCENDING = 0x80

CODES = range(0x110000)
VARIATION_SELECTORS = {*range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0)}
HANGUL_VOWELS_AND_FINALS = {*range(0x1160, 0x1200), *range(0xD7B0, 0xD7FC)}
DIRECTION_CONTROLS = {0x061C, 0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2066, 0x206A)}


def class_of(code):
    category = UTF8PROC.utf8proc_category_string(code).decode()
    if code in VARIATION_SELECTORS:
        return INVISIBLE
    if code in HANGUL_VOWELS_AND_FINALS or category in ("Mn", "Me"):
        return MARK
    if code in DIRECTION_CONTROLS or category in ("Cc", "Cn", "Cs", "Zl", "Zp"):
        return UNSAFE
    if category == "Cf":
        return INVISIBLE
    return WIDE if UTF8PROC.utf8proc_charwidth(code) == 2 else NARROW


def ascii_base(code):
    parts = (ctypes.c_int32 * 8)()
    count = UTF8PROC.utf8proc_decompose_char(
        code, parts, ctypes.c_ssize_t(len(parts)), DECOMPOSE | COMPAT, None)
    return parts[0] if 0 < count <= len(parts) and 0x20 <= parts[0] <= 0x7E else 0


def ranges(values, may_ascend):
    first = 0
    while first < len(values):
        value, end = values[first], first + 1
        step = int(may_ascend and value > 0 and values[end] == value + 1)
        while end < len(values) and values[end] == value + step * (end - first):
            end += 1
        yield first << 8 | value | step * ASCENDING
        first = end


def table(name, values, may_ascend=False):
    entries = ", ".join(f"0x{entry:08x}" for entry in ranges(values, may_ascend))
    return f"""
static const uint32_t {name}[] = {{{entries},}};
const dio_unicode_ranges dio_unicode_{name} = {{{name}, DIO_COUNT({name})}};"""


if UTF8PROC.utf8proc_version() != b"2.8.0":
    sys.exit(f"this is utf8proc {UTF8PROC.utf8proc_version().decode()}; name a library of 2.8.0")

print(f"""/* Written by unicode.py from the Unicode Character Database 15.0, by Unicode, Inc. */
#include "graphics/unicode_ranges.h"

#include "base/memory.h"
{table("classes", [class_of(code) for code in CODES])}
{table("ascii_bases", [ascii_base(code) for code in CODES], may_ascend=True)}""")
