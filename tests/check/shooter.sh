# shellcheck shell=sh
# What the tests of checking share.
# shellcheck source=/dev/null
. "$SOURCE/tests/headless/game.sh"

shooter() {
    "$BUILD/tests/check/shooter" --headless "$@"
}

# edited EDITS ARGUMENT...: runs the game as it would be after those changes to its source.
edited() {
    edits=$1
    shift
    env EDIT="$edits" "$BUILD/tests/check/shooter" --headless "$@"
}

says_nothing() {
    [ ! -s err ] || fail "it said: $(cat err)"
}
