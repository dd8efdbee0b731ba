# shellcheck shell=sh
# What the tests of the search share.
# shellcheck source=/dev/null
. "$SOURCE/tests/headless/game.sh"

# play GAME OPTION...
play() {
    "$BUILD/tests/explore/games" "$@"
}

# The same with one job and a fixed seed, unless the options say otherwise.
search() {
    searched=$1
    shift
    play "$searched" --jobs 1 --seed 11 "$@"
}

# succeeds SEED GAME OPTION...: the search finds what it is for. It is stopped before it shrinks.
succeeds() {
    seed=$1
    shift
    sh "$SOURCE/tests/explore/bench" --one "$seed" 600 "$BUILD/tests/explore/games" "$@" >out
    grep -q "^$seed [0-9]" out || fail "$* found nothing: $(cat out)"
}
