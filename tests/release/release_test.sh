# shellcheck shell=sh
# What release 0.1.0 offered still works. Its folder is never edited: if a test here fails, the
# fault is in the tree. The folder holds:
#   *.c, *.play, ship.png   the released examples, and characters.c
#   *.trace, *.snap         what the release wrote for them, with utf8proc 2.8.0
#   functions               the prototypes in its headers
#   commands                command lines that it accepted, which between them use every option

# Tests run on a copy, so that no fault can rewrite the originals.
copy_release() {
    cp "$SOURCE"/tests/release/0.1.0/* .
    chmod u+w ./*
}

# build NAME [LIBRARY]: builds NAME.c as a user would, with the flags that pkg-config gives.
build() {
    flags=$(sed -n 's/^Cflags: *[^ ]*//p' "$BUILD/lib/diorama.pc")
    # shellcheck disable=SC2086 # lists of words
    exits 0 "$BUILD/libtool" --tag=CC --mode=link $CC $CFLAGS $flags $LDFLAGS -no-install \
        -I"$SOURCE/lib" -o "$1" "$1.c" "$BUILD/${2-libdiorama-headless.la}" "$BUILD/libdiorama.la" -lm
}

test_the_released_files_are_unchanged() {
    (cd "$SOURCE/tests/release" && cksum 0.1.0/*) | LC_ALL=C sort -k 3 >found
    same "$SOURCE/tests/release/checksums" found
}

test_released_games_pass_their_scripts_traces_and_snapshots() {
    copy_release
    for game in *.c; do
        name=${game%.c}
        build "$name"
        exits 0 "./$name" --headless --script "$name.play" --check "$name.trace"
        lacks err warning
        exits 0 env DIORAMA_SCALAR=1 "./$name" --headless --check "$name.trace"
    done
}

test_a_released_trace_still_fails_a_changed_game() {
    copy_release
    sed 's/60 \* dt/61 * dt/' hello.c >faster.c
    build faster
    exits 1 ./faster --headless --check hello.trace
    contains err flight.at
    sed 's/u2630/u4e16/' characters.c >wider.c
    build wider
    exits 1 ./wider --headless --check characters.trace
    contains err picture
}

# Declaring a function again with another type is an error, and so is naming one that is gone.
test_every_released_function_links_with_its_released_type() {
    need_tui
    copy_release
    {
        echo '#include <diorama/frontend.h>'
        echo 'void (*volatile used[])(void) = {'
        sed 's/(.*/,/; s/.*[ *]/(void (*)(void))/' functions
        echo '};'
        cat functions
        echo 'int main(void) { return !used[0]; }'
    } >all.c
    build all libdiorama-tui.la
    exits 0 ./all
}

test_every_released_option_is_accepted() {
    copy_release
    build hello
    PATH=$BUILD:$PATH
    while read -r command; do
        exits 0 sh -c "$command" </dev/null
    done <commands
}
