# shellcheck shell=sh
# What the tests of the headless frontend share.

program=game

# The rest of the test plays the second game.
use_puzzle() {
    program=puzzle
}

game() {
    "$BUILD/tests/headless/$program" --headless "$@"
}

# on_terminal COMMAND-LINE: what it prints there is left in the file `out`.
on_terminal() {
    script -qec true /dev/null >/dev/null 2>&1 || skip "util-linux's script is not installed"
    exits 0 env -u NO_COLOR -u COLORTERM -u STY -u TMUX TERM=xterm-256color script -qec "$1" /dev/null
}

# write FILE LINE...
write() {
    written=$1
    shift
    printf '%s\n' "$@" >"$written"
}

# passes LINE...: a script of these lines passes, and nothing is said.
passes() {
    write t.play "$@"
    exits 0 game t.play
    [ ! -s err ] || fail "it said: $(cat err)"
}

# fails MESSAGE LINE...
fails() {
    message=$1
    shift
    write t.play "$@"
    exits 1 game t.play
    contains err "$message"
}

# is_mistake MESSAGE LINE...
is_mistake() {
    message=$1
    shift
    write t.play "$@"
    refuses "$message" game t.play
}

# lasts FRAMES LINE...
lasts() {
    frames=$1
    shift
    write t.play "$@"
    exits 0 game t.play --trace -
    [ "$(tail -n 1 out)" = "end $frames frames" ] || fail "$*: $(tail -n 1 out), not $frames"
}

no_drafts() {
    [ -z "$(find . -name '*.part')" ] || fail "left behind: $(find . -name '*.part')"
}

walk() {
    write walk.play 'seed 7' 'wait 2' 'hold right 4' 'tap jump' 'wait 3'
}

every_input() {
    write all.play 'press key up' 'press action up' 'mouse 10 4' 'tap mouse-left' 'wheel -2' \
        'connect pad 1' 'axis left-x -0.33333 pad 1' 'tap jump pad 1' 'hold pad-east pad 2 100ms' \
        'type "é世 \"#\\"' 'post gift "a\x00\n\xff"' 'wait 1' 'focus off' 'wait 1' 'focus on' \
        'press a' 'release a' 'hold b 1' 'hold b 1' 'disconnect pad 1' 'wait 5' 'quit'
}

# as_released TRACE: prints it without what release 0.1 did not write, arrays aside.
as_released() {
    grep -Ev '^ *(option|compare|type|new|drop) |^  (set|gone) [a-z]*:' "$1"
}
