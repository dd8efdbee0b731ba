# shellcheck shell=sh
# The `diorama` program itself, and `diorama convert`.

diorama=$BUILD/diorama

# A run-length BMP of two pixels: red, blue.
write_bmp() {
    {
        printf 'BM\104\0\0\0\0\0\0\0\76\0\0\0\50\0\0\0\2\0\0\0\1\0\0\0\1\0\10\0\1\0\0\0\6\0\0\0'
        printf '\0\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\0\0\377\0\377\0\0\0\1\0\1\1\0\1'
    } >"$1"
}

# The same two pixels, in 24 bits.
write_plain_bmp() {
    {
        printf 'BM\42\0\0\0\0\0\0\0\32\0\0\0\14\0\0\0\2\0\1\0\1\0\30\0'
        printf '\0\0\377\377\0\0\0\0'
    } >"$1"
}

# 48 kHz, 16-bit mono, with a header that promises 4,096 samples; $2 of them are there, each 0x4141.
write_wav() {
    printf 'RIFF\44\40\0\0WAVEfmt \20\0\0\0\1\0\1\0\200\273\0\0\0\167\1\0\2\0\20\0data\0\40\0\0' >"$1"
    head -c $(($2 * 2)) /dev/zero | tr '\0' A >>"$1"
}

# bytes FILE OFFSET COUNT: in hexadecimal.
bytes() {
    od -An -v -tx1 -j "$2" -N "$3" "$1" | tr -d ' \n'
}

test_the_program_has_help_and_a_version() {
    exits 0 "$diorama" --help
    contains out 'diorama convert IN OUT'
    exits 0 "$diorama" convert --help
    contains out '48 kHz'
    exits 0 "$diorama" --version
    grep -qE '^diorama [0-9]+\.[0-9]+\.[0-9]+$' out || fail "no version in: $(cat out)"
    if [ -w /dev/full ]; then
        # shellcheck disable=SC2016 # for the inner shell
        refuses 'cannot write standard output' sh -c '"$0" --help >/dev/full' "$diorama"
    fi
}

test_a_bad_command_line_gets_one_line() {
    refuses 'a command is needed' "$diorama"
    refuses 'unknown command "conver"' "$diorama" conver
    refuses 'unknown option "--fast"' "$diorama" convert --fast a.bmp b.png
    refuses 'two files' "$diorama" convert a.bmp
    refuses 'two files' "$diorama" convert a.bmp b.png c.png
    refuses 'b.gif: the output' "$diorama" convert a.bmp b.gif
    refuses 'no such file' "$diorama" convert "$(printf 'a\n\033[2J.bmp')" b.png
    lacks err "$(printf '\033')"
}

test_convert_saves_an_image_as_rgba_png() {
    write_bmp ./-runs.bmp
    write_plain_bmp plain.bmp
    exits 0 "$diorama" convert -- -runs.bmp runs.PNG
    [ ! -s out ] || fail "it printed: $(cat out)"
    [ ! -s err ] || fail "it printed: $(cat err)"
    [ "$(bytes runs.PNG 16 10)" = 00000002000000010806 ] || fail "not 2x1 RGBA"
    exits 0 "$diorama" convert plain.bmp plain.png
    same runs.PNG plain.png
    exits 0 "$diorama" convert plain.png plain.png
    same runs.PNG plain.png
}

test_convert_saves_a_sound_as_48_khz_stereo_wav() {
    write_wav in.wav 4096
    exits 0 "$diorama" convert in.wav out.wav
    [ "$(bytes out.wav 20 16)" = 0100020080bb000000ee020004001000 ] || fail "the wrong format"
    [ "$(wc -c <out.wav)" -eq $((44 + 4 * 4096)) ] || fail "the wrong length"
    [ "$(bytes out.wav 4000 4)" = 41414141 ] || fail "the wrong samples"
    write_wav cut.wav 100
    exits 0 "$diorama" convert cut.wav out.wav
    contains err 'warning: cut.wav'
    [ "$(wc -c <out.wav)" -eq $((44 + 4 * 100)) ] || fail "the wrong length"
}

test_convert_names_a_bad_input_and_keeps_the_output() {
    echo precious | tee old.wav copy >old.png
    write_bmp good.bmp
    write_wav good.wav 4096
    head -c 64 good.bmp >cut.bmp
    printf GIF89a >a.gif
    : >empty.png
    mkdir folder.png
    refuses 'missing.png: no such file' "$diorama" convert missing.png old.png
    refuses 'empty.png: the file is empty' "$diorama" convert empty.png old.png
    refuses 'folder.png: a folder' "$diorama" convert folder.png old.png
    refuses 'cut.bmp: a truncated BMP' "$diorama" convert cut.bmp old.png
    refuses 'a.gif: a GIF; PNG, JPEG, BMP and Aseprite are supported' "$diorama" convert a.gif old.png
    refuses 'good.wav: a WAV sound' "$diorama" convert good.wav old.png
    refuses 'WAV, MP3, Ogg and FLAC are supported' "$diorama" convert good.bmp old.wav
    same old.png copy
    same old.wav copy
}

test_a_failed_save_keeps_the_old_file() {
    write_bmp good.bmp
    write_wav good.wav 4096
    mkdir saved folder.png
    echo precious | tee copy >saved/old.wav
    refuses 'cannot write none/new.png' "$diorama" convert good.bmp none/new.png
    refuses 'cannot write folder.png' "$diorama" convert good.bmp folder.png
    # shellcheck disable=SC2016 # for the inner shell
    refuses 'cannot write saved/old.wav' \
        sh -c 'ulimit -f 4 && exec "$0" convert good.wav saved/old.wav' "$diorama"
    same saved/old.wav copy
    [ "$(ls -A saved)" = old.wav ] || fail "left behind: $(ls -A saved)"
}
