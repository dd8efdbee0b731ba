# shellcheck shell=sh
# --explore, against games with planted faults.
# shellcheck source=/dev/null
. "$SOURCE/tests/headless/game.sh"

three_inputs() {
    grep -v -e '^option ' -e '^#' -e '^seed' "$1" >body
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
    exits 0 game "$found" --fault none
    if game "$found" 2>err; then fail "it does not crash again"; fi
}

test_a_run_depends_only_on_the_seed_and_its_number() {
    exits 1 game --explore 500 --frames 300 --seed 5 --fault misuse --jobs 3 --record all.play
    contains err 'misuse: dio_action_down'
    run=$(sed -n 's/^# Found by run \([0-9]*\) .*/\1/p' all.play)
    exits 1 game --explore 500 --frames 300 --seed 5 --fault misuse --jobs 1 \
        --shard $(((run - 1) % 7 + 1))/7 --record shard.play
    same all.play shard.play
    three_inputs all.play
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
    write expected 'option title' 'seed 4' 'wait 1' 'tap enter' 'always player.x < 40' 'press right' 'wait 40'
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

test_exploring_blames_no_game_for_binding_its_actions_late_or_anew() {
    use_puzzle
    exits 0 game --explore 60 --frames 3
    contains out '60 runs, 180 frames: no failure'
    exits 0 game --explore 10 --frames 200 --fault unbind
    lacks out '2000 frames'
    write t.play 'tap mvoe'
    refuses 'unknown key "mvoe"' game --explore 1 t.play
}

test_exploring_a_game_that_has_ended_is_refused() {
    write t.play 'wait 3' 'quit' 'wait 1'
    refuses 'there is nothing to explore, as the game ends within the script' game --explore 5 t.play
}

test_exploring_clicks_and_has_keys_for_a_game_without_actions() {
    use_puzzle
    write t.play 'always table.clicks == 0'
    exits 1 game --explore 50 t.play --record found.play
    grep -q '^mouse [0-9]* [0-7]$' found.play || fail "$(cat found.play)"
    exits 1 game found.play
    write t.play 'always table.strokes == 0'
    exits 1 game --explore 50 t.play --fault actionless --record found.play
    contains found.play 'press z'
    write t.play 'wait 2'
    exits 0 game --explore 1 t.play
    contains out '1 run, 752 frames'
}

test_exploring_shows_progress_only_on_a_terminal() {
    exits 0 game --explore 3 --frames 5
    [ ! -s err ] || fail "$(cat err)"
    on_terminal "'$BUILD/tests/headless/game' --explore 3 --frames 5"
    contains out 'exploring: 2 of 3 runs'
}

test_a_failure_that_does_not_come_again_is_saved_whole() {
    use_puzzle
    exits 1 game --explore 50 --frames 50 --jobs 1 --fault once --record found.play
    contains err 'the game crashed'
    contains err 'failed, but not each time, so try --verify'
    rmdir crashed
    if game found.play --fault once 2>err; then fail "the script lacks the move"; fi
}

test_a_script_that_cannot_be_saved_is_printed() {
    use_puzzle
    write t.play 'always table.moves == 0'
    exits 2 game --explore 50 --frames 50 t.play --record absent/found.play
    contains err 'press move'
    contains err 'cannot write absent/found.play'
}

test_each_run_has_its_own_seed_unless_the_script_counts_on_one() {
    same_luck="always level.luck == $(game --frames 1 --trace - | sed -n 's/^  set level.luck = //p')"
    write t.play "$same_luck"
    exits 1 game --explore 3 --frames 2 t.play
    contains err 'run 1 failed'
    for line in 'seed 0' 'wait 1'; do
        write t.play "$line" "$same_luck"
        exits 0 game --explore 3 --frames 2 t.play
    done
}

test_exploring_keeps_to_the_keyboard_that_is_asked_for() {
    write t.play 'tap shift' 'expect table.strokes == 0' 'always table.moves == 0'
    use_puzzle
    exits 1 game --explore 50 --frames 50 t.play --keyboard legacy --record found.play
    contains found.play 'and --keyboard legacy'
    contains err 'expected table.moves == 0 always'
}
