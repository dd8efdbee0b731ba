# shellcheck shell=sh
# Traces, --check, diorama diff and --verify, against games with planted faults.
# shellcheck source=/dev/null
. "$SOURCE/tests/headless/game.sh"

golden() {
    walk
    game walk.play --trace walk.trace "$@"
}

test_the_formats_and_hashes_of_version_1_still_hold() {
    old=$SOURCE/tests/headless/version-1
    exits 0 game --title --spark ember --check "$old.trace"
    DIORAMA_SCALAR=1 "$BUILD/tests/headless/game" --title --spark ember "$old.play" --trace now.trace
    as_released now.trace >released.trace
    same "$old.trace" released.trace
}

test_a_changed_constant_is_named_with_both_values() {
    golden
    exits 0 game walk.play --check walk.trace
    exits 1 game walk.play --check walk.trace --fault constant
    line=$(grep -n '^frame 2 ' walk.trace | cut -d: -f1)
    write expected "walk.trace:$line: frame 2: the state differs" \
        '  player.transform.x: expected 1, found 1.5' '  player.body.speed.x: expected 1, found 1.5' \
        '  option --fault: expected nothing, found constant' '  last input: press right in frame 2'
    same expected err
    exits 1 game --check walk.trace --fault constant
    same expected err
}

test_a_field_that_only_one_side_changed_has_its_older_value() {
    golden
    exits 1 game walk.play --check walk.trace --fault draw
    luck=$(sed -n 's/^  set level.luck = //p' walk.trace)
    contains err "  level.luck: expected $luck, found $((luck + 1))"
}

test_a_changed_image_is_named_and_fails_only_the_picture() {
    game --frames 1 --png hero.png
    golden --image hero.png
    game walk.play --png hero.png
    exits 1 game walk.play --image hero.png --check walk.trace
    contains err 'frame 0: only the picture differs; the state is the same'
    contains err 'the file of asset "hero.png" has changed'
    exits 0 game walk.play --image hero.png --check walk.trace --state-only
    game walk.play --image "$PWD/hero.png" --trace new.trace
    grep -v '^option image ' new.trace >unasked
    lacks unasked "$PWD"
    exits 1 "$BUILD/diorama" diff walk.trace new.trace
    exits 0 "$BUILD/diorama" diff --state-only walk.trace new.trace
}

test_an_image_saved_again_with_the_same_pixels_only_warns() {
    game --frames 1 --png hero.png
    golden --image hero.png
    echo >>hero.png
    exits 0 game walk.play --image hero.png --check walk.trace
    contains err 'the file of asset "hero.png" has changed'
}

test_other_input_a_lost_sound_and_another_length_all_differ() {
    golden
    sed 's/right/left/' walk.play >other.play
    exits 1 game other.play --check walk.trace
    contains err 'frame 2: the input differs'
    contains err '  input: expected press right, found press left'
    exits 1 game walk.play --check walk.trace --fault silence
    contains err '  event: expected sound sounds/coin.wav, found nothing'
    contains err '  last input: press right in frame 2, release right in frame 6, press space in frame 6'
    sed '/scene level start/d' walk.trace >unstarted.trace
    exits 1 game walk.play --check unstarted.trace
    contains err '  event: expected nothing, found scene level start'
    exits 1 game walk.play --check walk.trace --frames 10
    contains err '  frames: expected 11, found 10'
    exits 1 game walk.play --check walk.trace --frames 50
    contains err '  frames: expected 11, found more than 11'
}

test_an_object_without_a_name_is_called_by_its_sid() {
    golden
    exits 1 game walk.play --check walk.trace --fault unnamed
    contains err '  spark:0.lives: expected 0, found 1'
}

test_diff_names_both_files() {
    golden
    game walk.play --fault constant --trace fast.trace
    exits 0 "$BUILD/diorama" diff walk.trace - <"$PWD/walk.trace"
    exits 1 "$BUILD/diorama" diff walk.trace fast.trace
    contains out '  player.transform.x: 1 in walk.trace, 1.5 in fast.trace'
    (use_puzzle && game --frames 1 --trace other.trace)
    exits 1 "$BUILD/diorama" diff walk.trace other.trace
    contains out '  level: a scene in walk.trace, nothing in other.trace'
    contains out '  game: faulty in walk.trace, a "puzzle"\n\x1b[2J in other.trace'
    contains out '  frame rate: 60 in walk.trace, 25 in other.trace'
    refuses 'two traces' "$BUILD/diorama" diff walk.trace
    refuses 'walk.play:1: this is no trace' "$BUILD/diorama" diff walk.trace walk.play
}

test_a_trace_that_is_cut_off_never_passes() {
    golden
    sed '$d' walk.trace >cut.trace
    refuses 'the trace is cut off after frame 10' game walk.play --check cut.trace
    refuses 'cut off' game walk.play --check cut.trace --frames 3
    refuses 'cut off' game --check cut.trace
    refuses 'cut off' "$BUILD/diorama" diff cut.trace cut.trace
    refuses 'cut off' "$BUILD/diorama" diff walk.trace cut.trace
    game walk.play --frames 3 --trace short.trace
    refuses 'cut off' "$BUILD/diorama" diff short.trace cut.trace
    sed '/^frame 4 /d' walk.trace >gap.trace
    refuses 'this should be frame 4, not 5' game --check gap.trace
    sed 's/^frame 4 /<<<<<<< HEAD/' walk.trace >merged.trace
    refuses 'no line of a trace begins with "<<<<<<<"' game --check merged.trace
    cat walk.trace walk.trace >twice.trace
    refuses 'there is more after the end' "$BUILD/diorama" diff twice.trace walk.trace
    sed '1s/1/2/' walk.trace >later.trace
    refuses 'the trace is of version 2' game --check later.trace
}

test_a_trace_may_be_saved_in_any_way_and_hold_lines_from_a_later_version() {
    golden
    {
        printf '\357\273\277'
        awk '{ sub(/^  /, "\t"); printf "%s \r\n\r\n", $0 } /^(seed|frame 3) / { print "  new-thing 1 \"2\"" }' walk.trace
    } >odd.trace
    exits 0 game walk.play --check odd.trace
    exits 0 "$BUILD/diorama" diff odd.trace walk.trace
    printf '\377\376d\0i\0' >wide.trace
    refuses 'the file is in UTF-16' game --check wide.trace
}

test_odd_names_and_text_stay_text() {
    name=$(printf 'a "b"\n\033[2J\377')
    write t.play 'type "x\"y"' 'wait 1' 'expect "a \"b\"\n\x1b[2J\xff".lives == 0' 'tap f1' 'tap fire'
    exits 0 game t.play --spark "$name" --trace t.trace
    contains t.trace '  set "a \"b\"\n\x1b[2J\xff.lives" = 0'
    contains t.trace '  gone "a \"b\"\n\x1b[2J\xff.lives"'
    contains t.trace '  set player.body.motto = "x\"y"'
    contains err 't.play:4: frame 1: warning: low on \x1b[2Jfuel'
    exits 0 game --check t.trace
    exits 1 game t.play --spark other --check t.trace
    contains err '  a "b"\n\x1b[2J\xff: expected an object, found nothing'
    write t.play 'expect ghost.x == 0'
    exits 1 game t.play --spark "$name"
    contains err 'a "b"\n\x1b[2J\xff'
}

test_a_file_is_replaced_only_by_a_complete_one() {
    golden
    cp walk.trace before
    write bad.play 'wait 5' 'press nothing'
    exits 2 game bad.play --trace walk.trace
    refuses 'absent.png' game walk.play --image absent.png --trace walk.trace --record before
    (ulimit -f 8 && refuses 'cannot write walk.trace' game --frames 9000 --trace walk.trace)
    same before walk.trace
    no_drafts
    chmod 600 walk.trace
    ln -s walk.trace link.trace
    game --frames 1 --trace link.trace
    contains walk.trace 'end 1 frames'
    [ -L link.trace ] || fail "the link was replaced"
    [ -n "$(find walk.trace -perm 600)" ] || fail "$(ls -l)"
    refuses 'cannot write absent/t.trace' game --frames 1 --trace absent/t.trace
    refuses '--record would overwrite ./walk.play, which --script reads' game walk.play --record ./walk.play
    refuses '--trace would overwrite link.trace' game --check walk.trace --trace link.trace
}

test_a_full_disk_is_an_error() {
    [ -c /dev/full ] || skip "there is no /dev/full"
    for option in --trace --record --png --wav --cast; do
        refuses 'cannot write /dev/full' game --frames 2 "$option" /dev/full
    done
    if game --frames 1 --show >/dev/full 2>err; then fail "--show passed"; fi
    contains err 'cannot write standard output'
    if game --frames 1 --format tap >/dev/full 2>err; then fail "--format tap passed"; fi
}

# diagnoses FAULT VERDICT DETAIL
diagnoses() {
    exits 1 game walk.play --verify --fault "$1"
    contains err "the game is not deterministic: $2"
    contains err "$3"
}

test_verify_finds_each_planted_fault_and_its_kind() {
    every_input
    exits 0 game all.play --verify
    contains err 'deterministic over'
    walk
    diagnoses rand 'the same input gives another run' 'frame 6: the state differs'
    contains err '  level.luck: '
    diagnoses flicker 'the same input gives another run' 'only the picture differs'
    diagnoses draw 'drawing changes its state' '  level.luck: '
    diagnoses draw-random 'drawing changes its state' "the app's random generator"
    diagnoses draw-unnamed 'drawing changes its state' '.lives: 1 in the first run, 0 in one without drawing'
    echo 'expect level.luck == -1' >>walk.play
    diagnoses rand 'the same input gives another run' 'expected level.luck == -1'
}

test_verify_finds_a_read_of_fresh_memory() {
    case $CFLAGS in *-fsanitize=*) skip "a sanitizer has its own malloc" ;; esac
    getconf GNU_LIBC_VERSION >/dev/null 2>&1 || skip "this is not the GNU C library"
    walk
    diagnoses memory 'it depends on what fresh memory holds' '  level.luck: 0 in the first run'
}

test_a_crash_that_only_verify_brings_about_says_so() {
    use_puzzle
    if game --frames 5 --verify --fault lazy 2>err; then fail "no crash"; fi
    contains err 'frame 2: the game crashed'
    contains err '  that was not in the first run of --verify, but in one without drawing'
}

test_an_array_is_traced_by_element() {
    use_puzzle
    write t.play 'wait 1' 'tap move' 'wait 3'
    game t.play --trace t.trace
    [ "$(grep -c '^  set board.cells\[0\] = ' t.trace)" -eq 2 ] || fail "$(cat t.trace)"
    [ "$(grep -c '^  set board.trail\[1\].y = ' t.trace)" -eq 1 ] || fail "$(cat t.trace)"
    exits 0 game t.play --check t.trace
    exits 1 game t.play --check t.trace --fault cell
    contains err 'frame 1: the state differs'
    contains err '  board.cells['
    lacks err trail
}

test_update_leaves_a_trace_alone_and_says_what_writes_one() {
    golden
    cp walk.trace before
    exits 1 game walk.play --check walk.trace --update --fault constant
    contains err '  --update writes only snapshots; --trace writes a trace'
    same before walk.trace
    refuses '--trace writes a trace' game walk.play --check absent.trace --update
}

test_a_game_that_finishes_no_frame_replaces_no_file() {
    use_puzzle
    echo old | tee t.trace t.png >t.play
    exits 1 game --frames 3 --fault init --trace t.trace --png t.png --record t.play
    [ "$(cat t.trace t.png t.play | uniq)" = old ] || fail "$(cat t.trace t.play)"
    no_drafts
}
