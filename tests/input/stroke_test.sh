# shellcheck shell=sh
# Strokes in scripts, recordings and traces.

game() {
    "$BUILD/tests/input/game" --headless "$@"
}

write_turns() {
    cat >turns.play <<'END'
stroke right
stroke right
stroke l "д"
tap east
expect level.column == 4
tap descend
hold descend 5
stroke ">"
stroke none ">"
press shift
tap period
release shift
type ">"
tap keypad-5
expect level.depth == 5
expect level.waits == 1
expect level.strokes == 10
tap name
type "Zoë"
tap left
stroke "-"
tap enter
expect text "name [Zo-ë]"
END
}

test_strokes_are_scripted_and_their_recording_gives_the_same_trace() {
    write_turns
    exits 0 game --script turns.play --record again.play --trace turns.trace
    contains again.play 'stroke l "д"'
    exits 0 game --script again.play --record third.play --check turns.trace
    same again.play third.play
    exits 0 game --check turns.trace
}

test_a_legacy_keyboard_gives_the_same_strokes_and_then_repeats() {
    write_turns
    printf 'hold east 1s\nwait 30\nexpect level.column == 14\n' >>turns.play
    exits 0 game --script turns.play --keyboard legacy --record again.play --trace turns.trace
    exits 0 game --script again.play --check turns.trace
}
