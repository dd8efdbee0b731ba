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
    contains out "PASS star.play"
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

# from_the_build_page KIND NAME: the block of diorama-build(7) with that mark.
from_the_build_page() {
    sed -n "/^\.\\\\\" $1: $2\$/,/^\.Ed/p" "$MANDIR/man7/diorama-build.7" | sed '/^\./d; s/^\$ //'
}

# Follows diorama-build(7) for one tool, with a game that draws an image, and a trace made with cc.
build_as_the_manual_says() {
    need_tui
    as_a_user
    cp "$SOURCE/examples/hello.c" game.c
    cp "$SOURCE/examples/hello.play" game.play
    cp "$SOURCE/examples/ship.png" .
    from_the_build_page run cc | sh -e
    exits 0 ./game --headless --script game.play --trace game.trace
    from_the_build_page file "$2" >block
    mv block "$2"
    from_the_build_page run "$1" >commands
    exits 0 env CMAKE_EXPORT_COMPILE_COMMANDS=ON sh -e commands

    pkg-config --cflags-only-other diorama-tui | tr ' ' '\n' | grep . >flags
    contains flags -DDIO_WITH_TUI
    contains flags -ffp-contract=off
    while read -r flag; do contains build/compile_commands.json "$flag"; done <flags

    printf 'wait 1\n' >game.play
    if tail -n 1 commands | sh >out 2>&1; then fail "$1 passed a replay that differs"; fi
    contains out game.trace:
}

test_cmake_builds_and_tests_a_game_with_all_the_flags() {
    need cmake
    export CMAKE_PREFIX_PATH="$CMAKEDIR"
    build_as_the_manual_says cmake CMakeLists.txt
}

test_meson_builds_and_tests_a_game_with_all_the_flags() {
    need meson ninja
    build_as_the_manual_says meson meson.build
}

test_the_manuals_gift_runs_with_its_own_assets_and_libraries() {
    need_tui
    need ldd realpath
    [ "$(uname)" = Linux ] || skip "the recipe is for Linux"
    as_a_user
    mkdir assets friend
    cp "$SOURCE/examples/hello.c" game.c
    cp "$SOURCE/examples/ship.png" assets
    from_the_build_page run gift | sed 's/\\e/\\/g' >commands
    exits 0 sh -e commands
    rm -r assets gift
    cd friend || exit
    tar xzf ../gift.tar.gz
    exits 0 gift/play --headless --script "$SOURCE/examples/hello.play"
    LD_LIBRARY_PATH=gift/lib ldd gift/lib/game | grep -v '=> gift/' >outside
    lacks outside libdiorama
    lacks outside libsndfile
}

# cmake_project FIND-PACKAGE-ARGUMENTS
cmake_project() {
    cat >CMakeLists.txt <<CMAKE
cmake_minimum_required(VERSION 3.16)
project(game C)
find_package(Diorama $1)
add_executable(game "$SOURCE/examples/hello.c")
target_link_libraries(game Diorama::headless)
CMAKE
}

test_cmake_finds_the_headless_frontend_and_refuses_what_is_not_there() {
    need cmake
    export CMAKE_PREFIX_PATH="$CMAKEDIR"
    cmake_project "REQUIRED COMPONENTS headless OPTIONAL_COMPONENTS other"
    exits 0 cmake -B build
    exits 0 cmake --build build
    cp "$SOURCE/examples/ship.png" .
    exits 0 build/game --script "$SOURCE/examples/hello.play"

    cmake_project "REQUIRED COMPONENTS other"
    exits 1 cmake -B build
    contains err 'no component "other"'
    for version in 999 "0.0.1 EXACT" "0.0.1...0.0.2" "0.0.1...<0.1"; do
        cmake_project "$version REQUIRED"
        exits 1 cmake -B build
        contains err "requested version"
    done
}
