# shellcheck shell=sh
# The script language, as diorama-script(5) gives it.
# shellcheck source=/dev/null
. "$SOURCE/tests/headless/game.sh"

test_a_script_uses_every_kind_of_assertion() {
    write level.play 'seed 7' 'tap enter # start' 'until scene == level within 2s' \
        'always player.lives > 0' 'press right' 'wait 30' 'release right' 'tap jump' \
        'expect player.x >= 28' 'expect text "Coins 1"' 'expect sound coin.wav' 'snapshot after-gap'
    exits 1 game --title --script level.play
    contains err 'level.play:12: frame 33: the snapshot level.after-gap.snap is missing; --update'
    exits 0 game --title --script level.play --update
    exits 0 game --title --script level.play
}

test_commands_run_the_frames_that_they_should() {
    lasts 1 '# nothing'
    lasts 1 'expect player.x == 0'
    lasts 2 'tap a'
    lasts 4 'wait 3' 'press a'
    lasts 4 'hold a 3'
    lasts 5 'wait 5' 'until player.x == 0 within 9'
    lasts 7 'press right' 'until player.x == 7 within 7'
    lasts 97 'wait 1.5s' 'wait 100 ms' 'wait 0.001ms'
    lasts 3 'wait 2' 'quit' 'wait 50'
    write t.play 'wait 5'
    game t.play --frames 9 --trace long.trace
    contains long.trace 'end 9 frames'
    game t.play --frames 2 --trace short.trace
    contains short.trace 'end 2 frames'
}

test_fields_of_every_kind_are_compared() {
    passes 'type "a b"' 'hold right 2' 'expect player.pose == run' 'expect player.pose > idle' \
        'expect player.pose == 1' 'expect player.grounded == TRUE' 'expect player.motto == "a b"' \
        'expect player.motto != a' 'expect player.score == 18446744073709551615' \
        'expect player.score > 18446744073709551614' 'expect player.score > -1' \
        'expect player.fuel == 0.1' 'expect player.fuel != nan' 'expect player.fuel < inf' \
        'expect player.speed.x==1' 'expect player.body.speed.y <= 0' 'expect player.lives > 2.5' \
        'expect player.transform.x == 2.4 +- 0.5' 'expect player.x != 2.6 +- 0.5' \
        'expect not player.x < 2' 'expect level[1].coins == 0'
}

test_a_failure_gives_the_line_the_frame_and_both_values() {
    fails 't.play:3: frame 4: expected player.x >= 28, found 5' \
        '# walk' 'hold right 5' 'expect player.x >= 28'
    fails 't.play:1: frame 29: expected scene == levle within 30 frames, found level in play; did you mean "level"?' \
        'until scene == levle within 0.5s'
    fails 't.play:1: frame 3: expected player.x < 4 always, found 4' 'always player.x < 4' 'hold right 9'
    fails 'expected player.pose == run, found idle' 'expect player.pose == run'
    fails 'found nothing named "palyer"; did you mean "player"?' 'expect palyer.x == 0'
    fails 'did you mean "player.speed.x"?' 'expect speed.x == 0'
    fails 'expected not exists player, found that it exists' 'expect not exists player'
    fails 'expected scene != level, found level in play' 'expect scene != level'
    fails '    Coins 0 "世界"' 'expect text "Coins 1"'
    fails 'expected not text "\"世界\""' 'expect not text "\"世界\""'
}

test_a_mistake_gives_the_line_and_the_nearest_name() {
    is_mistake 't.play:2: unknown key "rihgt"; did you mean "right"?' 'wait 1' 'press rihgt'
    is_mistake 'did you mean "jump"?' 'tap jmup'
    is_mistake 'did you mean "escape"?' 'tap esc'
    for pair in Return:enter ctrl:control pgup:page-up PgDn:page-down ,:comma click:mouse-left; do
        is_mistake "did you mean \"${pair#*:}\"?" "tap ${pair%:*}"
    done
    is_mistake 'did you mean "wait"?' 'sleep 3'
    is_mistake 'nothing named "coins"; did you mean "level.coins"?' 'until coins > 1 within 9'
    is_mistake 'did you mean "level.coins"?' 'always coin > 1'
    is_mistake 'did you mean "scene"?' 'expect sceen == level'
    is_mistake '"player" needs a dot and a field after it; its fields are: x, ' 'expect player == 1'
    is_mistake 'single quotes protect nothing' "expect not text 'Over'"
    is_mistake 'not UTF-8' "$(printf 'expect not text "caf\351"')"
    is_mistake 't.play:1: unknown command "wiat"; did you mean "wait"?' 'wiat 3'
    is_mistake '"player" has no field "live"; did you mean "lives"?' 'expect player.live == 3'
    is_mistake 'its fields are: coins, luck' 'until level.zzz == 3 within 9'
    is_mistake 'is a vector; write player.speed.x or player.speed.y' 'expect player.speed == 3'
    is_mistake 'cannot be "rnu"; did you mean "run"?' 'expect player.pose == rnu'
    is_mistake 'player.lives is a number' 'expect player.lives == many'
    is_mistake 'only == and != compare' 'expect player.motto < a'
    is_mistake '"until" needs a limit' 'until scene == level'
    is_mistake 'write "key up" or "action up"' 'press up'
    is_mistake '"a" is not on a pad' 'press a pad 1'
    is_mistake 'line 1 already has a snapshot' 'snapshot a' 'snapshot A'
    is_mistake "a snapshot's name" 'snapshot ../a'
}

test_a_name_that_two_fields_have_is_a_mistake() {
    write t.play 'expect player.lives == 3'
    refuses 'ambiguous; write player.body.lives or player.spark.lives' game t.play --fault twin
    refuses 'write player[1].body.lives or player[2].lives' game t.play --spark player
    write t.play 'expect player[1].lives == 3' 'expect player[2].lives == 0'
    exits 0 game t.play --spark player --trace -
    contains out '  set player[2].lives = 0'
}

test_no_assertion_passes_untested() {
    fails 't.play:3: frame 0: the game ended before this line was reached' \
        'press q' 'wait 5' 'expect player.x == 0'
    fails 'before this line was satisfied' 'press q' 'until player.x == 1 within 9'
    fails 'in every frame found nothing named "ghost"' 'always ghost.x > 0' 'wait 3'
    fails 'expected player.x < 1 always, found 2' 'press right' 'wait 2' 'always player.x < 1'
    passes 'press q' 'wait 1' 'expect player.x == 0' 'wait 5' 'tap a'
    write t.play 'wait 5' 'expect player.x == 0'
    exits 1 game t.play --frames 4
    exits 0 game t.play --frames 5
}

test_always_waits_for_its_subject_and_outlasts_the_script() {
    write t.play 'always ember.lives == 0' 'wait 2' 'tap enter' 'expect exists ember' 'tap fire' \
        'expect not exists ember' 'expect exists player.body' 'expect not exists player.spark'
    exits 0 game --title --spark ember t.play
    write t.play 'always player.x < 8' 'press right'
    exits 1 game t.play --frames 20
    contains err 'frame 7: '
}

test_each_start_of_a_sound_counts_once() {
    passes 'expect not sound coin.wav' 'tap jump' 'wait 9' 'expect sound coin.wav' \
        'expect sound sounds/coin.wav' 'wait 1' 'expect not sound coin.wav' 'press jump' \
        'until sound coin.wav within 1' 'always not sound coin.wav' 'wait 3'
    fails 'last started in frame 0, which has been counted' \
        'tap jump' 'expect sound coin.wav' 'wait 1' 'expect sound coin.wav'
    fails 'within 3 frames' 'tap jump' 'expect sound coin.wav' 'until sound coin.wav within 3'
    fails 'did you mean "coin.wav"?' 'tap jump' 'expect sound coins.wav'
    fails 't.play:1: frame 3: ' 'always not sound coin.wav' 'wait 3' 'tap jump'
}

test_every_kind_of_input_reaches_the_game() {
    passes 'mouse 10 4' 'wheel -2' 'axis left-x -1 pad 1' 'post gift "a\x00b"' 'tap pad-south' \
        'expect level.mouse.y == 4' 'expect level.wheel == -2' 'expect level.stick == -1' \
        'expect level.posts == 3' 'expect level.coins == 1' \
        'press right' 'wait 2' 'focus off' 'wait 5' 'expect player.x == 2'
}

test_a_snapshot_shows_both_screens_and_is_decided_by_its_hash() {
    mkdir plays
    write plays/s.play 'hold right 8' 'snapshot moved'
    game plays/s.play --update --glyphs braille --size 9x9 2>/dev/null
    contains plays/s.moved.snap '|Coins 0 "世界"          |'
    exits 1 game plays/s.play --fault constant
    contains err 'plays/s.play:2: frame 7: the picture is not that of plays/s.moved.snap'
    contains err '  |Coins 0 "世界"          | |Coins 0 "世界"          |'
    contains err '! |'
    contains err '    ^'
    awk '{ sub(/Coins/, "Other"); printf "%s\r\n", $0 }' plays/s.moved.snap >edited
    cp edited plays/s.moved.snap
    exits 0 game plays/s.play --update
    same edited plays/s.moved.snap
    (ulimit -f 0 && game plays/s.play --update --fault constant 2>&1) | grep -q 'cannot write' ||
        fail "a full disk passed"
    same edited plays/s.moved.snap
    exits 0 game plays/s.play --update --fault constant
    exits 0 game plays/s.play --fault constant
    exits 0 game - --update --fault constant <plays/s.play
    same stdin.moved.snap plays/s.moved.snap
    echo junk >plays/s.moved.snap
    refuses 'this is no snapshot' game plays/s.play
}

test_a_script_may_be_saved_in_any_way() {
    walk
    game walk.play --trace plain.trace
    printf '\357\273\277SEED\t7  \r\n\r\n  Wait 2 Frames\r\nHOLD\302\240Right 4#go\rTap JUMP\nwait 50MS' >odd.play
    exits 0 game odd.play --check plain.trace
    exits 0 game --script - --check plain.trace <odd.play
    printf '\377\376w\0a\0i\0t\0' >wide.play
    refuses 'wide.play:1: the file is in UTF-16; save it as UTF-8' game wide.play
    refuses 'this is a trace, not a script' game plain.trace
    refuses 'absent.play: cannot read it' game absent.play
    refuses 'cannot read it' game .
    refuses 'NUL byte' game /dev/zero
    yes | tr -d '\n' | refuses '<stdin>:1: the line is too long' game -
}

test_the_seed_comes_from_the_option_then_the_script() {
    write t.play 'seed 7'
    game t.play --trace seven.trace
    game --frames 1 --seed 7 --trace same.trace
    same seven.trace same.trace
    game t.play --seed 0 --trace zero.trace
    game --frames 1 --trace same.trace
    same zero.trace same.trace
    exits 1 game t.play --check zero.trace
    contains err '  seed: expected 0, found 7'
}

test_a_legacy_keyboard_sends_no_release() {
    write t.play 'hold right 2' 'wait 2s' 'expect player.x == 2'
    exits 0 game t.play --keyboard full
    exits 1 game t.play --keyboard legacy
    write t.play 'press right' 'wait 1s' 'tap jump' 'wait 30' 'expect player.pose == run' \
        'release right' 'until player.pose == idle within 3s' 'expect level.coins == 1'
    exits 0 game t.play --keyboard legacy --record got.play --trace legacy.trace
    exits 0 game got.play --check legacy.trace
    write t.play 'press right' 'wait 2' 'focus off' 'wait 2s' 'focus on' 'press right' 'wait 2' \
        'expect player.x == 4'
    exits 0 game t.play --keyboard legacy
}

test_a_recording_replays_to_the_same_trace() {
    every_input
    game all.play --seed 99 --record once.play --trace once.trace
    game once.play --record twice.play --trace twice.trace
    same once.trace twice.trace
    same once.play twice.play
    contains once.play 'press key up'
    contains once.play 'type "é世 \"#\\"'
    walk
    game walk.play --record again.play
    sed 's/jump/space/' walk.play >expected
    same expected again.play
}

test_a_recording_is_whole_after_a_crash() {
    write t.play 'wait 4' 'tap jump' 'tap left' 'tap fire' 'wait 9'
    write expected 'option fault crash' 'seed 0' 'wait 4' 'tap space' 'tap left' 'press x' 'wait 1'
    echo old >t.trace
    if game t.play --fault crash --record got.play --trace t.trace 2>err; then fail "no crash"; fi
    contains err 't.play:4: frame 8: the game crashed'
    same expected got.play
    contains t.trace old
    no_drafts
}

test_a_recording_is_whole_after_a_signal() {
    write t.play 'tap jump' 'hold left 100000000'
    "$BUILD/tests/headless/game" --headless t.play --record got.play &
    running=$!
    for _ in $(seq 600); do
        if grep -qs 'tap space' got.play; then break; fi
        sleep 0.05
    done
    cp got.play meanwhile || true
    kill "$running"
    wait "$running" || true
    contains meanwhile 'tap space'
    contains got.play 'press left'
    tail -n 1 got.play | grep -q '^wait [0-9]*$' || fail "$(cat got.play)"
}

test_a_field_that_can_never_exist_is_a_mistake() {
    use_puzzle
    is_mistake '"table" has no field "move"; did you mean "moves"?' 'expect not exists table.move'
    is_mistake '"board" has no field "cels"' 'until exists board.cels within 9'
    is_mistake '"table" has no field "move"' 'always not exists table.move'
    passes 'expect exists shell.x' 'tap f1' 'expect exists shell' 'expect not exists shell.x' \
        'expect not exists shell.transform' 'expect not exists ghost.x'
    passes 'expect not exists tool.cells' 'press f3' 'until exists tool.board.cells within 1'
    fails '"shell" has no field "xx"; did you mean "x"?' 'always shell.xx > 0' 'wait 1' 'tap f2'
}

test_an_array_is_compared_by_element_or_as_its_hash() {
    use_puzzle
    write t.play 'wait 1' 'tap move'
    echo 'expect board.cells == 0' >>t.play
    exits 1 game t.play
    cells=$(sed -n 's/.* found \([0-9]*\),.*/\1/p' err)
    passes "expect board.cells != $cells" 'tap move' "expect board.cells == $cells" \
        'expect board.cells[1] == 0' 'tap move' 'expect board.cells[1] == 1'
    fails "found $cells, the hash of that array" 'wait 1' 'tap move' 'expect board.cells == 0'
    for condition in '> 0' '== 0.5' '== 1 +- 9' '!= true'; do
        is_mistake 'board.cells is an array, which only == and != compare' "expect board.cells $condition"
    done
    passes 'expect board.cells[8] == 0' 'expect board.trail[1].y == 0' 'expect exists board.trail[0]'
    is_mistake 'the array goes from cells[0] to cells[8]' 'expect board.cells[9] == 0'
    is_mistake 'the array goes from trail[0] to trail[1]' 'expect board.trail.x == 0'
    is_mistake '"board.trail[1]" is a vector' 'expect board.trail[1] == 0'
}

test_an_action_stands_for_its_binding_at_that_moment() {
    write t.play 'press left pad 2'
    exits 0 game t.play --trace -
    contains out '  input press pad-left pad 2'
    is_mistake '"left" is not on a pad' 'press key left pad 0'
    is_mistake 'the action "up" is bound to nothing on a pad' 'press up pad 0'
    use_puzzle
    is_mistake 'an action that a scene binds needs "wait 1" before it' 'tap move'
    passes 'wait 1' 'tap AIM' 'hold brake 1' 'expect table.brake == 1' 'wait 1' \
        'expect table.brake == 0' 'expect table.clicks == 1'
    passes 'wait 2' 'tap f4' 'tap late'
    exits 0 game t.play --frames 1 --png first.png
}

test_the_first_position_of_the_mouse_is_no_movement() {
    use_puzzle
    passes 'mouse 5 5' 'expect table.moved.x == 0' 'mouse 7 5' 'wait 1' 'expect table.moved.x == 2'
}

test_scene_holds_for_any_in_play() {
    use_puzzle
    passes 'expect scene == backdrop' 'expect scene == table' 'expect scene != title'
}

test_times_and_the_default_seed_are_the_games_own() {
    use_puzzle
    lasts 28 'wait 1s' 'wait 100ms'
    sed -n 2,6p out >header
    write expected 'game "a \"puzzle\"\n\x1b[2J"' 'seed 11' 'frame-rate 25' 'physics-rate 50' 'canvas 16 8'
    same expected header
    game t.play --cast t.cast
    contains t.cast '"title": "a \"puzzle\"\\n\\x1b[2J"}'
    contains t.cast '[1.120000, "o", '
}

test_a_sound_goes_by_the_name_that_it_was_loaded_by() {
    game --frames 1 --wav a.wav
    use_puzzle
    for name in ./a.wav "$PWD/a.wav"; do
        write t.play 'wait 1' 'tap move' "expect sound \"$name\"" 'expect sound a.wav'
        exits 0 game t.play --sound "$name"
    done
}

test_a_legacy_keyboard_sends_no_modifier() {
    use_puzzle
    passes 'tap shift' 'tap z' 'expect table.strokes == 2'
    exits 1 game t.play --keyboard legacy
    contains err 'found 1'
}

test_a_games_own_post_is_recorded_and_then_comes_only_from_the_script() {
    use_puzzle
    game --frames 5 --fault post --record t.play --trace t.trace
    contains t.play 'post news'
    echo 'expect table.posts == 1' >>t.play
    exits 0 game t.play --fault post --check t.trace --verify
    write t.play 'wait 5' 'expect table.posts == 0'
    exits 0 game t.play --fault post
}

test_a_float_equals_its_literal_and_a_nan_is_neither_less_nor_greater() {
    use_puzzle
    passes 'wait 1' 'hold move 1' 'expect table.brake == 0.1' 'expect table.brake <= 0.1'
    write t.play 'wait 1' 'hold move 1' 'expect table.brake == nan' 'expect table.brake != 0' \
        'expect not table.brake >= 0' 'expect not table.brake <= 0'
    exits 0 game t.play --fault nan --trace -
    contains out '  set table.brake = nan'
}

test_a_snapshot_fails_for_a_shade_that_its_characters_do_not_show() {
    use_puzzle
    write -- 'snapshot a'
    exits 0 game --update -- --
    exits 1 game --fault shade -- --
    contains err '  pixel 1 1: expected ffffff, found feffff'
}

test_a_recording_is_whole_after_a_stack_overflow() {
    use_puzzle
    write t.play 'wait 2' 'tap move'
    # shellcheck disable=SC3045 # every sh in use has it
    if (ulimit -s 1024 && game t.play --fault overflow --record got.play) 2>err; then fail "no crash"; fi
    contains err 't.play:2: frame 2: the game crashed: bad memory access'
    [ "$(tail -n 3 got.play | tr '\n' ,)" = 'wait 2,press m,wait 1,' ] || fail "$(cat got.play)"
}
