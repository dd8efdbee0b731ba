# shellcheck shell=sh
# `make installcheck` runs these on what is installed, as a user would meet it.

as_a_user() {
    PATH=$BINDIR:$PATH
    PKG_CONFIG_PATH=$PKGCONFIGDIR${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
    export PATH PKG_CONFIG_PATH
}

test_the_demo_finds_its_assets_and_scripts() {
    as_a_user
    exits 0 diorama-demo --headless --script "$PKGDATADIR/demo/scripts/tour.play" --show
    [ "$(wc -w <out)" -gt 20 ] || fail "there is no picture: $(cat out)"
    if grep -qF "$SOURCE/examples/demo/assets" "$BINDIR/diorama-demo"; then
        fail "the installed demo looks in the source tree"
    fi
}

test_the_manual_has_a_page_for_each_function() {
    contains "$MANDIR/man7/diorama.7" ".Dt DIORAMA 7"
    sed -n 's/^DIO_API [^(]*[ *]\(dio_[a-z0-9_]*\)(.*/\1/p' "$SOURCE"/lib/diorama/*.h >names
    [ -s names ] || fail "no function was found"
    while read -r name; do contains "$MANDIR/man3/$name.3" ".Nm $name"; done <names
}

# shellcheck disable=SC2046 # lists of words
test_one_cc_line_builds_a_game_for_either_frontend() {
    as_a_user
    cp "$SOURCE/examples/hello.c" "$SOURCE/examples/hello.play" "$SOURCE/examples/ship.png" .
    $CC -o headless hello.c $(pkg-config --cflags --libs diorama-headless)
    exits 0 ./headless --script hello.play --trace hello.trace
    need_tui
    $CC -o tui hello.c $(pkg-config --cflags --libs diorama-tui)
    exits 0 ./tui --headless --script hello.play --check hello.trace
    need ldd
    ldd ./tui >tui.libraries
    ldd ./headless >headless.libraries
    contains tui.libraries curses
    lacks headless.libraries curses
    lacks headless.libraries portaudio
}

test_a_new_game_builds_passes_its_test_and_can_fail_it() {
    exits 0 "$BINDIR/diorama" new 'my game'
    exits 0 "$MAKE" -C 'my game' traces check
    contains out "passed: star.play"
    lacks err warning
    sed 's/SPEED = 70/SPEED = 71/' 'my game/game.c' >faster.c
    mv faster.c 'my game/game.c'
    exits 2 "$MAKE" -C 'my game' clean check
    contains err "flight.ship.x: expected"
}

test_the_tutorial_works_word_for_word() {
    need_tui
    as_a_user
    mkdir work
    sed 's/\\&//g; s/\\e/\\/g' "$MANDIR/man7/diorama-tutorial.7" | awk '
    /^\.\\" file: / { file = "work/" $3 }
    /^\.\\" by hand/ { by_hand = 1 }
    /^\.Ed/ { inside = by_hand = 0; file = "" }
    inside && file { print >>file }
    inside && !file && !by_hand {
        if (sub(/^\$ /, "") || continued) print >"commands"; else print >"expected"
        continued = /\\$/
    }
    /^\.Bd -literal/ { inside = 1 }'
    [ "$(wc -l <commands)" -gt 10 ] || fail "too few commands were found"
    (cd work && sh ../commands) >found 2>&1
    same expected found
}

test_the_readmes_game_and_failure_message_are_real() {
    need_tui
    as_a_user
    awk '/^```/ { inside = $0 == "```c"; next } inside' "$SOURCE/README.md" >game.c
    grep '^cc ' "$SOURCE/README.md" >build
    sed -n '/^\$ .*--check/,/^```/p' "$SOURCE/README.md" | sed '1d; $d' >expected
    printf 'wait 12\npress right\nwait 5\n' >roll.play
    sh build
    exits 0 ./game --headless --script roll.play --trace roll.trace
    sed 's/60 \* dt/61 * dt/' game.c >faster.c
    mv faster.c game.c
    sh build
    exits 1 ./game --headless --script roll.play --check roll.trace
    same expected err
}
