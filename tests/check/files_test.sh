# shellcheck shell=sh
# Compressed traces, snapshots that keep the picture, and outputs that must destroy nothing.
# shellcheck source=/dev/null
. "$SOURCE/tests/check/shooter.sh"

test_a_name_that_ends_in_gz_is_compressed() {
    need gzip
    write t.play 'tap space' 'wait 5' 'tap space' 'wait 50'
    shooter t.play --trace a.trace --record a.play
    shooter t.play --trace a.trace.GZ --record a.play.gz
    gzip -dc <a.trace.GZ | same a.trace -
    gzip -dc <a.play.gz | same a.play -
    exits 0 shooter a.play.gz --check a.trace.GZ
    exits 0 "$BUILD/diorama" diff a.trace a.trace.GZ
    exits 1 edited foe-value --check a.trace.GZ
    contains err 'foe:4.hp: expected 4, found 3'
    refuses '<stdin>:1: this is compressed' shooter --check - <a.trace.GZ
    refuses 'which is a trace' shooter t.play --log a.trace.GZ
}

# unreadable CAUSE FILE
unreadable() {
    refuses "$1" shooter --check "$2"
    contains err "$2"
    refuses "$1" "$BUILD/diorama" diff a.trace "$2"
    contains err "$2"
}

test_a_damaged_or_cut_off_compressed_trace_is_refused() {
    need gzip
    shooter --frames 60 --trace a.trace
    gzip -n <a.trace >whole.gz
    size=$(wc -c <whole.gz)
    for kept in 5 $((size / 2)) $((size - 1)); do
        dd if=whole.gz of=cut.gz bs="$kept" count=1 2>/dev/null
        unreadable 'the compressed file is cut off' cut.gz
    done
    cp whole.gz flipped.gz
    printf 'xyz' | dd of=flipped.gz bs=1 seek=$((size / 3)) conv=notrunc 2>/dev/null
    unreadable 'the compressed file is damaged' flipped.gz
    # Damage that leaves good lines shows only in the checksum, long after the first wrong value.
    { sed 's/hp = 5/hp = 6/' a.trace && awk 'BEGIN { while (n++ < 90000) print "#", n }'; } | gzip -n >wrong.gz
    printf 'xyz' | dd of=wrong.gz bs=1 seek=$(($(wc -c <wrong.gz) - 8)) conv=notrunc 2>/dev/null
    unreadable 'the compressed file is damaged' wrong.gz
}

test_an_enormous_compressed_trace_is_refused() {
    need gzip
    shooter --frames 1 --trace a.trace
    sed '$d' a.trace | gzip >start.gz
    awk 'BEGIN { while (n++ < 50000) print "#                  " }' | gzip >blank.gz
    awk 'BEGIN { while (n++ < 9000) print "gone", n }' | gzip >lines.gz
    for twice in 1 2 3 4 5 6 7 8; do
        for part in blank lines; do cat $part.gz $part.gz >"$twice" && mv "$twice" $part.gz; done
    done
    cat start.gz blank.gz >bomb.gz
    unreadable 'the compressed file is enormous' bomb.gz
    cat start.gz lines.gz >bomb.gz
    unreadable 'cannot have a frame of over 32 MB' bomb.gz
}

test_a_snapshot_marks_the_cells_and_gives_both_colours() {
    write t.play 'snapshot a'
    exits 0 shooter t.play --update
    exits 0 shooter t.play --update
    says_nothing
    exits 1 edited ink t.play
    contains err '  cell 2 1: expected "H" ink ffffff, found "H" ink ff00ff'
    [ "$(grep -c '^!' err)" -eq 1 ] || fail "$(cat err)"
    grep -qx '     ^^         ^^' err || fail "$(cat err)"
    exits 1 edited 'bold pixel' t.play --format tap
    contains out '  found: "\"H\" ink ffffff bold"'
    contains out '  pixel 9 1: expected 0a141e, found 0a141f'
    sed 's/$/\r/; s/^data/  data /' t.a.snap >saved && mv saved t.a.snap
    exits 1 edited pixel t.play
    contains err '  pixel 9 1: expected 0a141e, found 0a141f'
    grep -qx '       ^          ^' err || fail "$(cat err)"
}

test_a_snapshot_without_its_picture_passes_and_claims_no_colour() {
    write t.play 'snapshot a'
    exits 0 edited pixel t.play --update
    grep '^data' t.a.snap >other
    exits 0 shooter t.play --update
    grep -v '^data' t.a.snap >released
    for rest in /dev/null other; do
        cat released "$rest" >t.a.snap
        exits 0 shooter t.play
        exits 1 edited ink t.play
        contains err 'the file has no picture'
        exits 0 shooter t.play --update
        contains err 'wrote t.a.snap'
    done
}

test_no_output_replaces_another_an_input_or_the_program() {
    write t.play 'hold right 20'
    cp t.play before
    refuses 'another option writes that file too' game t.play --record out.txt --trace ./out.txt
    [ ! -e out.txt ] || fail "it was written"
    # shellcheck disable=SC2094 # that is the mistake
    refuses '--record would overwrite t.play' game --script - --record t.play <t.play
    same before t.play
    game --frames 1 --png hero.png
    cp hero.png before
    refuses 'cannot write hero.png: the game loads that file' game t.play --image hero.png --png hero.png
    same before hero.png
    exits 0 game --frames 1 --png new.gif
    contains err 'warning: --png writes a .png file'
    no_drafts
    [ -e /proc/self/exe ] || return 0
    cp "$BUILD/tests/check/shooter" copy
    refuses 'it is this program' ./copy --frames 1 --trace copy
}

test_a_recording_that_fills_the_disk_stops_the_run_and_ends_on_a_whole_line() {
    awk 'BEGIN { while (n++ < 400) print "hold page-down 11" }' >t.play
    (ulimit -f 1 && refuses 'cannot write r.play' game t.play --record r.play --log /dev/null)
    [ "$(tail -n 1 r.play)" = 'hold page-down 11' ] || fail "it ends: $(tail -n 1 r.play)"
    echo 'expect text "never reached"' >>t.play
    (ulimit -f 1 && refuses 'cannot write r.play' game t.play --record r.play)
}

test_what_a_killed_run_left_is_removed_by_the_next() {
    touch ".diorama-$(sh -c 'echo $$')-0.part" ".diorama-$$-0.part" ".diorama-$$.0.part"
    EDIT=hang "$BUILD/tests/check/shooter" --headless --frames 30 --trace a.trace --log t.log &
    until [ -e t.log ]; do sleep 0.01; done
    game --frames 1 --trace t.trace
    kill -9 $!
    wait $! || rm ".diorama-$$-0.part" ".diorama-$!.0.part" || fail "a living run lost its file"
    no_drafts
}

test_a_game_that_runs_out_of_memory_fails_and_leaves_no_trace() {
    exits 2 edited greed --frames 60 --trace t.trace
    contains err 'frame 24: out of memory'
    [ ! -e t.trace ] || fail "there is a trace"
}
