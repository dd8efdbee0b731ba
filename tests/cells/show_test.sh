# shellcheck shell=sh
# diorama show.

# A BMP of 2x2 pixels: red and white over blue and black.
write_image() {
    {
        printf 'BM\106\0\0\0\0\0\0\0\066\0\0\0\050\0\0\0\2\0\0\0\2\0\0\0\1\0\030\0'
        printf '\0\0\0\0\020\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0'
        printf '\377\0\0\0\0\0\0\0\0\0\377\377\377\377\0\0'
    } >"$1"
}

# on_terminal COLUMNS ROWS VARIABLE=VALUE...: shows a.bmp in half blocks on a pty, into `out`.
on_terminal() {
    size="cols $1 rows $2"
    shift 2
    env -u NO_COLOR -u COLORTERM LC_ALL=C.UTF-8 SHELL=/bin/sh "$@" script -qec \
        "stty $size; \"\$BUILD/diorama\" show a.bmp --glyphs half" /dev/null </dev/null >out
}

test_a_pipe_gets_plain_text_that_fits_the_size() {
    write_image a.bmp
    exits 0 "$BUILD/diorama" show a.bmp --size 30x2
    printf '##@@\n%%%%\n' >expected
    same out expected
    exits 0 "$BUILD/diorama" show a.bmp
    [ "$(wc -l <out)" -eq 24 ] || fail "not 24 lines"
}

test_colours_and_glyphs_are_as_asked() {
    write_image ./-a.bmp
    exits 0 "$BUILD/diorama" show --size=2x1 --glyphs=half --colors true -- -a.bmp
    printf '\033[38;2;255;0;0;48;2;0;0;255m▀\033[38;2;255;255;255;48;2;0;0;0m▀\033[0m\n' >expected
    same out expected
}

test_a_terminal_gives_the_size_the_depth_and_the_character_set() {
    need script
    script --version 2>/dev/null | grep -q util-linux || skip "script is not util-linux's"
    [ "$(LC_ALL=C.UTF-8 locale charmap 2>/dev/null)" = UTF-8 ] || skip "there is no C.UTF-8 locale"
    write_image a.bmp
    on_terminal 100 6 TERM=xterm-256color
    [ "$(wc -l <out)" -eq 5 ] || fail "not 5 lines"
    contains out '48;5;196'
    contains out ▀
    on_terminal 100 6 TERM=xterm-256color COLORTERM=truecolor
    contains out '48;2;255;0;0'
    on_terminal 100 6 TERM=xterm LC_ALL=C
    contains out '[41m'
    lacks out ▀
    on_terminal 100 6 TERM=xterm NO_COLOR=1
    lacks out '['
}

test_mistakes_are_refused_with_their_cause() {
    write_image a.bmp
    echo text >b.png
    refuses 'one image' "$BUILD/diorama" show
    refuses 'one image' "$BUILD/diorama" show a.bmp a.bmp
    refuses missing.png "$BUILD/diorama" show missing.png
    refuses b.png "$BUILD/diorama" show b.png
    refuses '"--sise"' "$BUILD/diorama" show a.bmp --sise 2x2
    refuses 'needs a value' "$BUILD/diorama" show a.bmp --size
    refuses 'pixels, not "dots"' "$BUILD/diorama" show a.bmp --glyphs dots
    refuses 'none, not "24"' "$BUILD/diorama" show a.bmp --colors 24
    for size in 0x5 5x0 5 5x x5 5x5x -1x5 2001x5 5x1001 99999999999x5 ''; do
        refuses COLSxROWS "$BUILD/diorama" show a.bmp --size "$size"
    done
}

test_the_environment_chooses_the_glyphs_unless_the_option_does() {
    write_image a.bmp
    exits 0 env DIORAMA_GLYPHS=half "$BUILD/diorama" show a.bmp --size 2x1 --colors true
    contains out ▀
    exits 0 env DIORAMA_GLYPHS=half "$BUILD/diorama" show a.bmp --size 2x1 --glyphs ascii
    lacks out ▀
    refuses 'DIORAMA_GLYPHS takes ascii, ' env DIORAMA_GLYPHS=dots "$BUILD/diorama" show a.bmp
    # A pipe is asked nothing, and gets characters.
    exits 0 "$BUILD/diorama" show a.bmp --size 2x1 --colors true --glyphs pixels
    contains out ▀
    lacks out _G
}
