# shellcheck shell=sh
# The dungeon, through its own scripts and in tmux. After a change that is meant,
# `make dungeon-update` rewrites the trace and the snapshots.
scripts=$SOURCE/examples/dungeon/scripts
game=$BUILD/examples/dungeon/dungeon

dungeon() {
    "$game" --headless "$@"
}

test_dungeon_first_steps_match_their_trace() {
    exits 0 dungeon --script "$scripts/first-steps.play" --check "$scripts/first-steps.trace.gz"
    [ ! -s err ] || fail "it warned: $(cat err)"
    exits 0 dungeon --script "$scripts/first-steps.play" --verify
}

test_dungeon_can_be_won_and_lost() {
    exits 0 dungeon "$scripts/victory.play" "$scripts/death.play"
    [ ! -s err ] || fail "it warned: $(cat err)"
}

test_dungeon_offers_no_save_that_it_cannot_play() {
    printf '%s\n' 'storage game "diorama-struct 1\n\x05floor\x01\x01\x12\x00"' \
        'expect title.choice == new' 'expect not text "Continue"' >other.play
    exits 0 dungeon --script other.play
}

terminal() {
    LC_ALL=C.UTF-8 tmux -u -f /dev/null -S tmux.socket "$@"
}

# waits_for COMMAND...
waits_for() {
    for _ in $(seq 400); do
        "$@" && return
        sleep 0.05
    done
    fail "never: $*
$(terminal capture-pane -p)"
}

shows() {
    terminal capture-pane -p | grep -qF -e "$1"
}

fills() {
    terminal capture-pane -p >screen
    [ "$(grep -n 'x explore' screen | cut -d: -f1)" = "$1" ]
}

# starts OPTIONS: in a window of 80x24, which outlasts the game.
starts() {
    rm -f status
    terminal kill-session -t game 2>/dev/null || true
    terminal new-session -d -s game -x 80 -y 24 \
        "'$game' --mute --storage saves $1; echo \$? >status; cat"
    terminal set-option -t game status off
    waits_for shows 'New game'
}

quits() {
    terminal send-keys C-c
    waits_for test -s status
    contains status 0
}

test_dungeon_play_from_a_save_replays_whatever_becomes_of_the_save() {
    need_tui
    need tmux
    trap 'terminal kill-server 2>/dev/null' EXIT
    terminal new-session -d -s idle cat
    starts '--seed 2'
    terminal send-keys Enter M a r e n Enter
    waits_for shows '·@·'
    quits

    starts '--record live.play --trace live.trace'
    terminal send-keys Enter
    waits_for shows 'Welcome back, Maren'
    waits_for shows '·@·'
    waits_for fills 24
    for size in 80x23 200x50; do
        terminal resize-window -t game -x "${size%x*}" -y "${size#*x}"
        waits_for fills "${size#*x}"
        terminal send-keys Left Left Left Left Left . . . . .
    done
    terminal resize-window -t game -x 59 -y 20
    waits_for shows 'needs 60x20'
    quits
    contains live.play 'resize 200 50'
    grep -q 'play.turn = 1[0-9]' live.trace || fail "the strokes took no turns"

    cp -R saves before
    exits 0 dungeon --storage saves --script live.play --trace present.trace --verify
    diff -r saves before
    exits 0 dungeon --storage nowhere --script live.play --trace absent.trace
    echo changed >saves/game.save
    exits 0 dungeon --storage saves --script live.play --trace changed.trace
    for save in present absent changed; do same live.trace $save.trace; done
}
