# shellcheck shell=sh
# What every shell test can use. tests/run calls each test_* function under `set -eu`, in an empty
# folder, with SOURCE and BUILD naming the two trees.

fail() {
    printf '%s\n' "$*" >&2
    exit 1
}

skip() {
    printf '%s\n' "$*" >&2
    exit 77
}

# need PROGRAM...: skips the test unless they are all there.
need() {
    for program; do
        command -v "$program" >/dev/null || skip "$program is not installed"
    done
}

need_tui() {
    [ -f "$BUILD/libdiorama-tui.la" ] || skip "built with --disable-tui"
}

# exits STATUS COMMAND...: runs it, leaving what it printed in the files `out` and `err`.
exits() {
    expected_status=$1
    shift
    found_status=0
    "$@" >out 2>err || found_status=$?
    [ "$found_status" = "$expected_status" ] ||
        fail "exit status $found_status, not $expected_status: $*
$(tail -n 30 out err)"
}

# contains FILE TEXT
contains() {
    grep -qF -e "$2" "$1" || fail "$1 lacks \"$2\":
$(head -n 40 "$1")"
}

# lacks FILE TEXT
lacks() {
    [ -f "$1" ] || fail "there is no $1"
    if grep -F -e "$2" "$1" >&2; then fail "$1 holds \"$2\""; fi
}

# same FILE FILE
same() {
    cmp -s "$1" "$2" || fail "$1 and $2 differ:
$(diff "$1" "$2" | head -n 20)"
}

# refuses TEXT COMMAND...: exit status 2, and one line of complaint that holds the text.
refuses() {
    cause=$1
    shift
    exits 2 "$@"
    contains err "$cause"
    [ "$(wc -l <err)" -eq 1 ] || fail "not one line: $(cat err)"
}
