# shellcheck shell=sh
# Options, exports, several scripts, and exploring.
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
}

test_the_sound_and_the_cast_last_as_long_as_the_run() {
    walk
    game walk.play --wav w.wav --cast w.cast --size 40x10
    [ "$(wc -c <w.wav)" -eq $((44 + 11 * 800 * 4)) ] || fail "$(wc -c <w.wav) bytes"
    [ "$(od -An -tx1 -j $((44 + 6 * 800 * 4 - 2)) -N4 w.wav | tr -d ' ')" = 00000040 ] ||
        fail "the coin does not sound with frame 6"
    contains w.cast '{"version": 2, "width": 40, "height": 10, "title": "faulty"}'
    contains w.cast '[0.100000, "o", "\u001b['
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
    grep -v '^#' out >results
    write expected '1..4' 'ok 1 - a.play' 'not ok 2 - crash.play' 'not ok 3 - b \# SKIP.play' 'ok 4 - a.play'
    same expected results
    contains out '# crash.play:3: frame 4: the game crashed'
    contains out '# b # SKIP.play:1: frame 0: expected player.x == 3, found 0'
    exits 2 game absent.play a.play
    contains out '1 passed, 1 failed'
}

three_inputs() {
    grep -v -e '^#' -e '^seed' "$1" >body
    write expected 'tap jump' 'tap left' 'press fire' 'wait 1'
    same expected body
    [ "$(wc -l <"$1")" -le 10 ] || fail "$(cat "$1")"
}

test_exploring_shrinks_a_crash_that_needs_three_inputs() {
    exits 1 game --explore 500 --frames 300 --fault crash
    contains err 'frame 4: the game crashed'
    found=$(echo explore-0-*.play)
    contains err "shows it: $found"
    three_inputs "$found"
    exits 0 game "$found"
    if game "$found" --fault crash 2>err; then fail "it does not crash again"; fi
}

test_a_run_depends_only_on_the_seed_and_its_number() {
    exits 1 game --explore 500 --frames 300 --seed 5 --fault misuse --jobs 3 --record all.play
    contains err 'misuse: dio_action_down'
    run=$(sed -n 's/^# Found by run \([0-9]*\) .*/\1/p' all.play)
    exits 1 game --explore 500 --frames 300 --seed 5 --fault misuse --jobs 1 \
        --shard $(((run - 1) % 7 + 1))/7 --record shard.play
    same all.play shard.play
    exits 0 game --explore 7 --frames 10 --shard 2/3
    contains out '2 runs, 20 frames: no failure'
}

test_exploring_follows_the_script_and_keeps_its_always_lines() {
    write t.play 'seed 4' 'snapshot title' 'tap enter' 'always player.x < 40'
    exits 1 game --title --explore 100 --frames 200 t.play
    contains err 'is missing'
    exits 1 game --title --explore 100 --frames 200 t.play --update --record found.play
    contains err 'found.play:6: frame 42: expected player.x < 40 always, found 40'
    grep -v '^#' found.play >body
    write expected 'seed 4' 'wait 1' 'tap enter' 'always player.x < 40' 'press right' 'wait 40'
    same expected body
    write t.play 'always ghost.x < 40'
    exits 1 game --explore 2 --frames 10 t.play
    contains err 'nothing named "ghost"'
}

test_a_hang_is_found_and_saved() {
    write t.play 'tap jump' 'tap left' 'tap fire'
    exits 1 game t.play --fault hang --timeout 0.2
    contains err 'the game hangs'
    # A busy machine can only add hangs, so which play is saved is not certain.
    write t.play 'tap jump' 'tap left'
    exits 1 game t.play --fault hang --timeout 0.1 --explore 500 --frames 6 --jobs 1 --record found.play
    contains err 'the game hangs'
}
