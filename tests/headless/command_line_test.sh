# shellcheck shell=sh
# Options, exports, and several scripts.
# shellcheck source=/dev/null
. "$SOURCE/tests/headless/game.sh"

test_help_lists_the_games_options_which_shadow_built_in_ones() {
    exits 0 game --help
    contains out '  --fault NAME '
    [ "$(grep -c -e --mute out)" -eq 1 ] || fail "$(cat out)"
    refuses '--mute needs an argument: HOW' game --frames 1 --mute
    exits 0 game --version
    contains out 'faulty 2.5 (Diorama '
}

test_the_manual_has_every_option() {
    game --help | sed -n '/^Playing/,$s/^  --\([a-z-]*\).*/\1/p' >options
    [ "$(wc -l <options)" -gt 25 ] || fail "$(cat options)"
    while read -r option; do
        grep -qE "^\.It Fl -$option( |\$)" "$SOURCE/man/diorama-replay.7" || fail "no --$option"
    done <options
}

test_a_bad_command_line_gets_one_line() {
    refuses 'unknown option "--frmaes"; did you mean "--frames"?' game --frmaes=3
    refuses 'did you mean "--fault"?' game -fault x
    refuses '--frames takes a whole number from 1 to 100000000, not "1e9"' game --frames 1e9
    refuses '--seed takes' game --seed 18446744073709551616
    refuses '--size takes COLSxROWS' game --size 80
    refuses '--shard takes I/N' game --explore 1 --shard 3/2
    refuses '--glyphs takes ascii, ' game --glyphs "$(printf 'a\nb')"
    refuses '--trace needs an argument: FILE' game --trace --show
    refuses '--show takes no argument' game --show=yes
    refuses 'needs --script FILE or --frames N' game
    refuses '--jobs needs --explore' game --frames 1 --jobs 2
    refuses '--explore cannot be used with --trace' game --explore 1 --trace t
    refuses '--trace and --png cannot both use x' game --frames 1 --trace x --png x
    refuses '--timeout takes seconds' game --frames 1 --timeout 0
    refuses '--pause-at needs a terminal' game --frames 1 --pause-at 0
    refuses '--keyboard legacy needs --script' game --frames 1 --keyboard legacy
    refuses 'standard output with --format tap' game --frames 1 --format tap --trace -
    for option in --record --trace --png --wav --cast --log; do
        refuses 'cannot write absent/file' game --frames 1 "$option" absent/file
    done
    refuses 'needs a %s' game a.play b.play --trace t
}

test_show_prints_plain_text_unless_colours_are_asked_for() {
    exits 0 game --show
    contains out 'Coins 0 "世界"'
    [ "$(wc -l <out)" -eq 24 ] || fail "$(cat out)"
    lacks out "$(printf '\033')"
    exits 0 game --show --colors 256 --size 30x8 --glyphs half
    [ "$(wc -l <out)" -eq 8 ] || fail "$(cat out)"
    contains out '38;5;'
    grep -qF -e '▀' -e '▄' out || fail "$(cat out)"
}

test_the_sound_and_the_cast_last_as_long_as_the_run() {
    walk
    game walk.play --wav w.wav --cast w.cast --size 40x10
    [ "$(wc -c <w.wav)" -eq $((44 + 11 * 800 * 4)) ] || fail "$(wc -c <w.wav) bytes"
    [ "$(od -An -tx1 -j $((44 + 6 * 800 * 4 - 2)) -N4 w.wav | tr -d ' ')" = 00000040 ] ||
        fail "the coin does not sound with frame 6"
    contains w.cast '{"version": 2, "width": 40, "height": 10, "title": "faulty"}'
    contains w.cast '[0.100000, "o", "\u001b['
    contains w.cast '38;2;'
    contains w.cast '[0.183333, "o", '
    contains w.cast '\"'
    lacks w.cast "$(printf '\033')"
}

test_warnings_go_to_the_log_and_change_no_status() {
    write t.play 'tap f1' 'tap f1' 'tap f1'
    exits 0 game t.play --log game.log
    write expected 't.play:1: frame 0: warning: low on \x1b[2Jfuel' '  and 2 more times'
    same expected err
    [ "$(grep -c 'low on' game.log)" -eq 3 ] || fail "$(cat game.log)"
}

test_misuse_and_a_call_of_exit_fail_a_run() {
    write t.play 'tap jump' 'tap left' 'tap fire' 'wait 9'
    exits 1 game t.play --fault misuse --trace t.trace
    contains err 't.play:3: frame 4: misuse: dio_action_down: '
    contains t.trace 'end 5 frames'
    exits 1 game t.play --fault exit --trace exit.trace
    contains err 'the game called exit()'
    no_drafts
}

test_several_scripts_each_get_a_fresh_game_and_a_line() {
    write a.play 'hold right 3' 'expect player.x == 3'
    write crash.play 'tap jump' 'tap left' 'tap fire'
    write 'b # SKIP.play' 'expect player.x == 3'
    exits 0 game a.play --script a.play --trace %s.trace
    write expected 'PASS a.play' 'PASS a.play' '2 passed, 0 failed'
    same expected out
    exits 0 game a.play --check %s.trace
    exits 1 game --format tap --fault crash a.play crash.play 'b # SKIP.play' a.play
    grep -v '^[# ]' out >results
    write expected 'TAP version 13' '1..4' 'ok 1 - a.play' 'not ok 2 - crash.play' 'not ok 3 - b \# SKIP.play' 'ok 4 - a.play'
    same expected results
    contains out '# crash.play:3: frame 4: the game crashed'
    contains out '# b # SKIP.play:1: frame 0: expected player.x == 3, found 0'
    exits 2 game absent.play 'b # SKIP.play' a.play
    contains out '1 passed, 2 failed'
}

test_a_script_that_is_killed_spoils_no_other() {
    write kill.play 'tap jump' 'tap left' 'tap fire'
    write a.play 'wait 1'
    exits 1 game kill.play a.play --fault kill
    contains err 'frame 4: the game was killed (SIGKILL)'
    write expected 'FAIL kill.play' 'PASS a.play' '1 passed, 1 failed'
    same expected out
}

test_no_option_replaces_a_file_of_another_kind() {
    for pair in trace:a.play record:game.c png:run.trace wav:tune.MP3 cast:a.b.snap log:game.h \
        png:photo.jpg trace:a.cast trace:a.png record:a.wav; do
        echo work >"${pair#*:}"
        refuses "--${pair%:*} would overwrite ${pair#*:}, which is " game --frames 1 "--${pair%:*}" "${pair#*:}"
        contains "${pair#*:}" work
    done
    ln -s game.c link
    refuses 'which is source code' game --frames 1 --trace link
    write t.play 'wait 1'
    echo work >t.c
    refuses 'would overwrite t.c' game t.play --trace %s.c
    refuses 'would overwrite t.c' game --explore 1 --record t.c
    : >empty.play
    echo old | tee notes.txt plain >UPPER.TRACE
    for name in new.play empty.play notes.txt plain UPPER.TRACE; do
        exits 0 game --frames 1 --trace "$name"
        contains "$name" 'end 1 frames'
    done
}

test_an_option_that_will_do_nothing_gets_a_warning() {
    exits 0 game --frames 1 --state-only --trace-objects 0
    contains err 'warning: --state-only does nothing without --check or --verify'
    contains err 'warning: --trace-objects does nothing without --trace'
    exits 0 game --frames 1 --trace-objects 0 --trace t.trace
    lacks err warning
    exits 0 game --check t.trace --state-only
    lacks err warning
    exits 0 game --frames 1 --verify --state-only --fault flicker
    lacks err warning
}

test_debug_shows_every_message_and_any_headless_run_warns_of_assets_left_loaded() {
    game --frames 1 --wav a.wav
    use_puzzle
    exits 0 game --frames 1 --sound absent.wav --sound=a.wav --log all.log
    grep -q 'warning: .*a\.wav' err || fail "$(cat err)"
    lacks err 'the table is laid'
    contains all.log 'the table is laid'
    exits 0 game --frames 1 --debug
    contains err 'frame 0: the table is laid'
}

test_png_saves_the_last_canvas() {
    game --png start.png
    write t.play 'hold right 9' 'hold left 4'
    game t.play --png there.png
    write t.play 'hold right 5'
    game t.play --png again.png
    same there.png again.png
    if cmp -s start.png there.png; then fail "it is the first canvas"; fi
    [ "$(od -An -tu1 -j16 -N8 there.png | tr -s ' ')" = ' 0 0 0 48 0 0 0 24' ] || fail "another size"
}

test_show_suits_the_terminal_in_a_game_and_in_the_command() {
    game --png a.png
    for show in "'$BUILD/tests/headless/game' --show" "'$BUILD/diorama' show a.png --size 30x8"; do
        on_terminal "LC_ALL=xx_XX.UTF-8 $show --glyphs half"
        contains out '38;5;'
        grep -qF -e '▀' -e '▄' out || fail "$(cat out)"
        on_terminal "LC_ALL=C COLORTERM=truecolor $show --glyphs half"
        contains out '8;2;'
        lacks out '▀'
        lacks out '▄'
        on_terminal "STY=1 COLORTERM=truecolor $show"
        contains out '38;5;'
        on_terminal "NO_COLOR=1 $show"
        lacks out '38;5;'
    done
}
