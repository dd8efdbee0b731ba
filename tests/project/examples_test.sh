# shellcheck shell=sh

test_each_example_passes_its_replay_and_is_deterministic() {
    for example in "$SOURCE"/examples/*.c; do
        name=$(basename "$example" .c)
        exits 0 "$BUILD/examples/$name" --headless --script "$SOURCE/examples/$name.play" --verify
        contains err "deterministic over"
        lacks err "warning"
    done
}

test_new_never_overwrites_a_file() {
    mkdir mine
    echo precious >mine/ship.png
    refuses "cannot make mine/ship.png: File exists" "$BUILD/diorama" new mine
    [ "$(ls mine)" = ship.png ] || fail "it left $(ls mine)"
    contains mine/ship.png precious

    mkdir linked
    ln -s ../elsewhere linked/game.c
    refuses "cannot make linked/game.c" "$BUILD/diorama" new linked
    [ ! -e elsewhere ] || fail "it wrote through a link"

    refuses "cannot use mine/ship.png" "$BUILD/diorama" new mine/ship.png
    refuses "cannot make no/such" "$BUILD/diorama" new no/such
    refuses "new takes one folder" "$BUILD/diorama" new
    refuses "new has no option --force" "$BUILD/diorama" new --force
}

test_the_arena_passes_its_replays_and_is_deterministic() {
    exits 0 "$BUILD/examples/arena/arena" --suite "$SOURCE/examples/arena/scripts" --verify
    lacks err "warning"
}
