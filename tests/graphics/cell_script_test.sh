# shellcheck shell=sh
# Scripts that resize a game, and assert on its cells.

game() {
    "$BUILD/tests/graphics/cell_game" --headless "$@"
}

# fails_with STATUS LINE MESSAGE
fails_with() {
    echo "$2" >one.play
    exits "$1" game --script one.play
    contains err "$3"
}

test_a_resize_is_input_that_scripts_recordings_and_traces_hold() {
    cat >size.play <<'PLAY'
expect text "20x5"
resize 100 30
wait 1
expect text "100x30"
expect cell 99 29 "┘"
resize 5 9
until text "20x9" within 1
PLAY
    exits 0 game --script size.play --record again.play --trace size.trace --verify
    contains again.play 'resize 100 30'
    contains size.trace 'resize 20 9'
    exits 0 game --script again.play --check size.trace
    exits 0 game --check size.trace
}

test_a_script_asserts_on_a_cell_and_the_cursor() {
    cat >cell.play <<'PLAY'
expect cell 1 2 "#" ink ff8000 paper 000040 bold
expect cell 1 2 == "#" INK "#FF8000"
expect cell 2 2 "日" reverse paper 000000
expect cell 3 2 日
expect cell 9 3 " " plain paper 000000
expect not cell 9 3 ink 000000
expect not cell 1 2 plain
expect not cell 1 2 underline
expect not cell 1 2 reverse
expect not cell 2 2 bold
expect not cell 1 2 paper 000041
mouse 9 13
until cursor 4 3 within 2
always cell 0 0 "┌"
wait 2
PLAY
    exits 0 game --script cell.play
}

test_a_cell_that_differs_is_described_as_a_script_would_ask_for_it() {
    fails_with 1 'expect cell 1 2 "@"' 'found "#" ink ff8000 paper 000040 bold'
    fails_with 1 'expect cell 1 2 ink ff8001' 'expected cell 1 2 ink ff8001'
    fails_with 1 'expect cell 20 0 " "' 'found a grid of only 20x5 cells'
    fails_with 1 'expect cursor 0 1' 'found cursor 0 0'
}

test_a_mistaken_cell_condition_names_its_cause() {
    fails_with 2 'expect cell 1 2 #' 'one character in quotes'
    fails_with 2 'expect cell 1 2 "ab"' 'one character in quotes'
    fails_with 2 'expect cell 1 2 ink #ff8000' 'a colour such as ff8000, with no #'
    fails_with 2 'expect cell -1 2 "a"' 'a column'
    fails_with 2 'expect cel 1 2 "a"' 'did you mean "cell"'
}
