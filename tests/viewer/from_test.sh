# shellcheck shell=sh
# --from, and the options of the viewer where they cannot work.

walker() {
    "$BUILD/tests/viewer/game" "$@"
}

test_sound_from_a_time_is_the_rest_of_the_whole() {
    script=$SOURCE/examples/demo/scripts/tour.play
    exits 0 "$BUILD/diorama-demo" --headless "$script" --wav whole.wav
    exits 0 "$BUILD/diorama-demo" --headless "$script" --wav rest.wav --from 0.5s
    tail -c +45 rest.wav >found
    tail -c +$((45 + 24000 * 4)) whole.wav >expected
    [ -n "$(tr -d '\000' <expected | head -c 1 | od -An)" ] || fail "the run is silent"
    same expected found
}

test_a_cast_starts_at_the_time_and_a_trace_does_not() {
    exits 0 walker --headless --frames 100 --from 90 --cast a.cast --trace a.trace --colors none
    sed -n 3p a.cast >first
    contains first '[0.000000, "o"'
    contains first 'build 1 at 90:'
    tail -n 1 a.cast >last
    contains last '[0.166666, "o"'
    contains a.trace 'frame 0 '
}

test_a_time_that_is_wrong_or_too_late_is_named() {
    refuses '--from takes a time' walker --headless --frames 9 --wav a.wav --from 1:30
    exits 0 walker --headless --frames 9 --wav a.wav --from 9
    contains err 'the run ended with frame 8, before --from 9'
    exits 0 walker --headless --frames 9 --from 3
    contains err '--from does nothing without'
}

test_the_viewer_needs_a_terminal() {
    need_tui
    refuses '--view needs a terminal' walker --view --headless --frames 1
    refuses '--watch needs a terminal' walker --watch a.play b.play
    refuses 'not a terminal' walker --view
}

test_a_crash_ends_with_the_command_that_opens_it() {
    need_tui
    echo 'wait 200' >a.play
    exits 1 walker --headless a.play --bug exit
    tail -n 1 err >last
    contains last "  to see it: $BUILD/tests/viewer/game --view a.play --bug exit"
}
