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
