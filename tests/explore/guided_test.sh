# shellcheck shell=sh
# --explore --guided, against faults that lie three dependent steps deep.
# shellcheck source=/dev/null
. "$SOURCE/tests/explore/games.sh"

# finds FAULT MESSAGE [OPTION...]: it is found and saved, and the script shows it again.
finds() {
    fault=$1 message=$2
    shift 2
    exits 1 search safe --explore 400 --guided --fault "$fault" --record found.play "$@"
    contains err "$message"
    contains err 'shows it: found.play'
    if play safe found.play --timeout 0.2 2>err; then fail "it passes: $(cat found.play)"; fi
}

# Leaves the safe open, so that only the last step is left to find.
open_safe() {
    for run in '8 left' '1 use' '24 right' '1 use' '9 left' '1 use'; do
        yes "tap ${run#* }" | head -n "${run% *}"
    done >open.play
}

test_a_deep_crash_in_an_update_is_found_and_shrunk() {
    finds update 'the game crashed: aborted'
    [ "$(wc -l <found.play)" -le 50 ] || fail "$(cat found.play)"
    exits 0 play safe --explore 20 --fault update --seed 11 --jobs 1
}

test_a_deep_crash_in_a_draw_hook_is_found() {
    finds draw 'the game crashed: aborted'
    [ "$(wc -l <found.play)" -le 50 ] || fail "$(cat found.play)"
}

test_misuse_hangs_and_other_endings_are_found() {
    open_safe
    sed '$d' open.play >t.play
    finds misuse 'misuse: dio_action_down' t.play
    finds hang 'the game hangs' t.play --timeout 0.2 --actions use
    finds destroy 'the game crashed' t.play
    finds exit 'found a failure' t.play
    echo 'always corridor.stage != open' >>t.play
    finds none 'expected corridor.stage != open always' t.play
}

test_it_sends_what_a_person_would() {
    open_safe
    for sent in 'text type "u"' 'foreign type "' 'wheel wheel -1' 'click mouse-right' 'resize resize 2'; do
        finds "${sent%% *}" 'the game crashed' open.play
        contains found.play "${sent#* }"
        [ "$(wc -l <found.play)" -le 53 ] || fail "$(cat found.play)"
    done
}

test_without_a_fault_it_uses_its_runs_and_no_more() {
    exits 0 search safe --explore 9 --guided --frames 1000 --shard 2/2
    grep -q '^4 runs, 4[0-9][0-9][0-9] frames: no failure$' out || fail "$(cat out)"
    contains err 'scenes reached'
    write t.play 'always ghost.x < 40'
    exits 1 search safe t.play --explore 2 --guided
    contains err 'nor did any run test every "always" line'
    for guided in '' --guided; do
        exits 0 search safe --explore 5 --shard 8/8 $guided
        contains err 'shard 8 gets none of the 5 runs'
    done
}

# The processes whose command line holds this test's folder.
processes() {
    pgrep -f "games safe .*$PWD/" || true
}

await_processes() {
    for _ in $(seq 600); do
        if test "$(processes | wc -l)" "$@"; then return; fi
        sleep 0.05
    done
    fail "processes: $(processes)"
}

test_no_process_is_left_however_the_search_ends() {
    need pgrep
    for signal in INT TERM KILL; do
        "$BUILD/tests/explore/games" safe --solve 'corridor.x > 99' --jobs 2 --record "$PWD/far.play" 2>err &
        await_processes -ge 4
        kill -$signal $!
        if wait $!; then fail "it succeeded"; fi
        await_processes -eq 0
        [ $signal != INT ] || contains err 'not solved: interrupted'
        [ $signal != INT ] || contains err 'scenes reached'
    done
}

test_plain_exploring_presses_every_action() {
    exits 1 play many --explore 300 --jobs 1 --record found.play
    contains found.play 'press last'
}

test_an_item_is_carried_down_two_floors_and_used_with_a_key_that_is_no_action() {
    succeeds 12 rogue --explore 150 --guided
}
