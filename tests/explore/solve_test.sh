# shellcheck shell=sh
# --solve, with fixed seeds and budgets of frames.
# shellcheck source=/dev/null
. "$SOURCE/tests/explore/games.sh"

open='corridor.stage == open'

test_solving_writes_the_shortest_script_and_ends_it_with_the_goal() {
    exits 0 search safe --solve "$open" --frames 200000
    cp out won.play
    contains err 'solved after'
    [ "$(tail -n 1 won.play)" = "expect $open" ] || fail "$(cat won.play)"
    # To one end, to the other, and back to the safe.
    [ "$(grep -c -e left -e right won.play)" = 41 ] || fail "$(cat won.play)"
    [ "$(wc -l <won.play)" -le 50 ] || fail "$(cat won.play)"
    exits 0 play safe won.play
}

test_an_impossible_goal_saves_the_farthest_play_and_sums_up() {
    exits 1 search safe --solve 'corridor.x >= 30' --frames 30000 --record far.play
    contains err 'not solved after'
    contains err 'it came as far as corridor.x 24'
    contains err 'scenes reached: corridor'
    grep -q '^  corridor.x  *0 to 24$' err || fail "$(cat err)"
    sed -n '/^never changed/,/^games/p' err >unchanged
    contains unchanged 'corridor.bonus, corridor.secret'
    lacks unchanged corridor.x
    contains far.play '# Not reached: corridor.x >= 30'
    echo 'expect corridor.x == 24' >>far.play
    exits 0 play safe far.play
    exits 1 search safe --solve 'corridor.secret == true' --time-limit 0.2
    contains err 'not solved after'
}

test_the_same_seed_and_jobs_give_the_same_search_in_any_memory() {
    for run in 1024 1024 64; do
        exits 1 search maze-pixels --solve 'scene == nowhere' --frames 20000 --jobs 3 --memory $run
        sed 's/after .* of CPU)//' err | cat - out >now
        [ ! -f before ] || same before now
        mv now before
    done
    exits 1 search maze-pixels --solve 'scene == nowhere' --frames 20000 --jobs 3 --shard 2/2
    contains out 'seed 11'
    if grep -qF "$(sed -n 's/.* of CPU)//p' err)" before; then fail "the shards are alike"; fi
}

test_solving_goes_on_from_the_script_and_keeps_its_start_and_its_rules() {
    write t.play 'seed 5' 'storage bonus "abc"' 'always corridor.shocks == 0' 'hold right 3'
    exits 0 play safe t.play --solve 'corridor.stage == has-card' --fault misuse --jobs 1 --record s.play
    contains s.play 'seed 5'
    contains s.play 'option fault misuse'
    contains s.play 'always corridor.shocks == 0'
    echo 'expect corridor.bonus == 3' >>s.play
    exits 0 play safe s.play
    exits 1 search safe t.play --solve 'corridor.shocks > 0' --frames 5000
    lacks err warning
    exits 0 search safe t.play --solve 'corridor.x == 9'
    [ "$(tail -n 2 out | head -n 1)" = 'wait 1' ] || fail "$(cat out)"
}

test_a_goal_may_need_the_picture_or_keys_that_are_no_actions() {
    exits 0 search safe --solve 'text "has-card"' --frames 100000
    contains out 'expect text "has-card"'
    exits 0 search maze-cells --solve 'maze.row == 5' --frames 100000
    [ "$(wc -l <out)" -le 12 ] || fail "$(cat out)"
}

test_a_game_whose_drawing_changes_it_is_searched_again_with_drawing() {
    write t.play 'wait 1'
    exits 0 search safe t.play --solve 'corridor.shocks == 2' --fault drawn --record s.play
    contains err 'searching again with every frame drawn'
    exits 0 play safe s.play
}

test_solving_tells_of_crashes_that_it_passed_over() {
    exits 1 search safe --solve 'corridor.secret == true' --fault update --frames 60000
    contains err 'failed on the way'
    contains err SIGABRT
}

test_guides_and_actions_narrow_the_search() {
    exits 1 search safe --solve "$open" --actions 'left, use' --frames 10000
    grep -q '^  corridor.x  *0 to 8$' err || fail "$(cat err)"
    exits 1 search safe --solve 'corridor.secret == true' --guide-by corridor.x/100 --frames 10000
    [ "$(sed -n 's/.* and \([0-9]*\) states/\1/p' err)" -le 4 ] || fail "$(cat err)"
}

test_a_wrong_name_gets_the_nearest_right_one() {
    refuses 'unknown action or key "rihgt"; did you mean "right"?' \
        search safe --solve "$open" --actions left,rihgt
    refuses '"coridor.x"; did you mean "corridor.x"?' \
        search safe --solve 'corridor.x == 99' --guide-by coridor.x/2
    refuses 'did you mean "stage"?' search safe --solve 'corridor.stag == open'
    exits 2 search safe --solve 'corridor.x == 99' --guide-by ghost.hp --frames 500
    contains err 'no state that was reached has a value "ghost.hp"'
    exits 1 search safe --solve 'scene == coridor' --frames 500
    contains err 'did you mean "corridor"?'
    exits 1 search safe --solve 'coridor.x == 3' --frames 500
    contains err 'did you mean "corridor.x"?'
}

test_mistakes_in_the_options_are_refused() {
    refuses '--solve: expected' search safe --solve 'corridor.x >'
    refuses 'on one line' search safe --solve "$open
quit"
    refuses 'the step must be a number above 0' search safe --solve "$open" --guide-by corridor.x/0
    refuses 'no empty path' search safe --solve "$open" --guide-by corridor.x,
    refuses 'twice' search safe --solve "$open" --guide-by corridor.x,corridor.x/2
    refuses '--solve cannot be used with --explore' search safe --solve "$open" --explore 1
    refuses '--solve cannot be used with --trace' search safe --solve "$open" --trace t.trace
    refuses '--guided needs --explore' play safe --guided --frames 1
    refuses '--actions needs --solve' search safe --explore 1 --actions left
    write t.play 'wait 1'
    refuses 'would overwrite' search safe t.play --solve "$open" --record t.play
}

test_the_summary_sees_elements_and_objects_without_names() {
    exits 1 search sokoban-objects --level 3 --solve 'room.solved == true' --frames 5000
    sed -n '/^ranges/,/^never/p' err >ranges
    contains ranges 'crate:*.transform.x'
    exits 1 search rogue --solve 'cave.floor == 9' --frames 10000
    sed -n '/^ranges/,/^never/p' err >ranges
    contains ranges cave.monster_x
    contains ranges cave.seen
}

test_a_terminal_shows_progress() {
    exits 1 search safe --solve 'corridor.x > 99' --frames 500
    lacks err frames/s
    on_terminal "! '$BUILD/tests/explore/games' safe --solve 'corridor.x > 99' --time-limit 0.5 --jobs 1"
    contains out 'frames/s'
}

test_taps_slow_down_for_a_game_that_ignores_them_after_each_move() {
    succeeds 12 maze-cells --pace slow --actions h,j,k,l --solve 'scene == won' --frames 400000
}

test_a_direction_is_found_whose_coordinate_has_only_ever_risen() {
    succeeds 11 maze-cells --solve 'scene == won' --frames 200000
}

test_dead_ends_do_not_take_up_a_puzzle() {
    succeeds 11 sokoban-objects --level 4 --solve 'room.solved == true' --frames 400000
    succeeds 11 sokoban-cells --level 4 --solve 'room.solved == true' --frames 200000
}
