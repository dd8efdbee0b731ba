# shellcheck shell=sh
# --suite, TAP, and tests that would otherwise pass without testing anything.
# shellcheck source=/dev/null
. "$SOURCE/tests/check/shooter.sh"

make_suite() {
    mkdir -p all/deep all/.hidden
    write all/long.play 'option level 2' 'wait 60'
    write all/deep/short.PLAY 'wait 3'
    write 'all/z #.play' 'wait 30' 'expect foe:4.hp == 4'
    write all/.hidden/no.play 'nonsense'
    ln -s .. all/deep/up
    shooter all/long.play --trace all/long.trace.gz
    shooter all/deep/short.PLAY --trace all/deep/short.trace
}

test_a_suite_holds_each_script_to_the_trace_beside_it() {
    make_suite
    exits 0 shooter --suite all
    write expected 'PASS all/deep/short.PLAY' 'PASS all/long.play' 'PASS all/z #.play' '3 passed, 0 failed'
    same expected out
    says_nothing
    exits 1 edited foe-value --suite all/ --jobs 1
    cat out err >alone
    exits 1 edited foe-value --suite all --jobs 3
    cat out err | same alone -
    contains out '1 passed, 2 failed'
    contains err 'all/long.trace.gz:'
    exits 0 edited ink --suite all --state-only --no-draw
    exits 2 shooter --suite all --no-draw
    refuses 'needs a %s' shooter --suite all --trace one.trace
}

test_a_suite_can_write_its_traces() {
    write a.play 'wait 30'
    exits 0 shooter --suite . --trace %s.trace
    exits 0 edited foe-value --suite . --trace %s.trace
    contains out 'PASS a.play'
    exits 1 shooter --suite .
    shooter a.play --trace a.trace.gz
    exits 2 shooter --suite .
    contains err 'there are both a.trace and a.trace.gz'
}

test_tap_gives_a_failure_as_yaml() {
    make_suite
    exits 1 edited foe-value --suite all --format tap
    line=$(sed -n 's/^# all.long.trace.gz:\([0-9]*\):.*/\1/p' out)
    write expected 'not ok 2 - all/long.play' '  ---' '  kind: divergence' '  message: "the state differs"' \
        '  file: "all/long.trace.gz"' "  line: $line" '  frame: 24' '  path: "foe:4.hp"' \
        '  expected: "4"' '  found: "3"' '  ...'
    sed -n '/^not ok 2/,/^  \.\.\.$/p' out >found
    same expected found
    for case in 'ink:picture' 'add-sound:event' 'one-more:foe:6'; do
        exits 1 edited "${case%%:*}" --check all/long.trace.gz --format tap
        contains out "  path: \"${case#*:}\""
        contains out '  expected: "'
    done
}

# warns TEXT ARGUMENT...
warns() {
    warning=$1
    shift
    exits 0 shooter "$@"
    contains err "warning: $warning"
}

test_a_test_that_tests_nothing_says_so() {
    mkdir empty
    refuses 'there is no .play file under empty' shooter --suite empty
    refuses 'cannot read absent/' shooter --suite absent
    write t.play '# wait 9'
    warns 'the script does nothing' t.play
    write t.play 'wait 2'
    shooter t.play --trace lost.trace
    warns 'it is not checked, as there is no lost.play' --suite .
    contains err 't.play: warning: with no assertion and no trace beside it'
    warns '--check comes twice' --check absent.trace --check lost.trace
    warns '--ignore does nothing' t.play --ignore x
}

test_a_negated_name_that_never_turns_up_is_warned_of() {
    write t.play 'always not sound shot' 'expect scene != levle' 'expect not exists plyer.hp' 'wait 9'
    warns 'no sound was loaded as "shot", so this may test nothing; did you mean "shot.wav"?' t.play
    contains err 't.play:2: warning: nothing was found by the name "levle"'
    contains err 't.play:3: warning: nothing was found by the name "plyer"'
    write t.play 'always not sound extra.wav' 'always scene != lost' 'always scene != level2' \
        'expect not exists ghost' 'expect not exists player.poison' 'wait 9'
    exits 0 shooter t.play
    says_nothing
}

test_a_game_that_ends_its_process_fails() {
    write t.play 'wait 30' 'expect level.score == 9'
    exits 1 edited exit t.play t.play
    contains err 'frame 24: the game ended its process'
    [ -e /proc/self/status ] || return 0
    exits 1 edited exit t.play
    contains err 'frame 24: the game ended its process'
}

test_a_name_stays_on_its_line() {
    name=$(printf 'a\nok 9.play')
    write "$name" 'snapshot a'
    for arguments in '' --update; do
        shooter "$name" $arguments >out 2>&1 || true
        if grep '^ok 9' out; then fail "$(cat out)"; fi
    done
}

# Each process holds the pipe, so it closes only when the last has gone.
test_no_process_outlives_its_parent() {
    write t.play 'wait 30'
    mkfifo pipe
    for scripts in t.play 't.play t.play'; do
        rm -f t.log
        # shellcheck disable=SC2086 # a list of words
        EDIT=hang "$BUILD/tests/check/shooter" --headless $scripts --log %s.log >pipe &
        parent=$!
        exec 3<pipe
        until [ -e t.log ]; do sleep 0.01; done
        kill "$parent"
        cat <&3
        if wait "$parent"; then fail "it passed"; fi
    done
}
