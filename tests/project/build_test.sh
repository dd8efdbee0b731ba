# shellcheck shell=sh
# The Makefile and the test runner.

test_a_run_without_cunit_fails_although_every_shell_test_passes() {
    mkdir -p tree/tests/harness
    cp "$SOURCE/tests/harness/shell.sh" tree/tests/harness
    printf '%s\n' 'test_passes() {' true '}' >tree/one_test.sh
    exits 1 env UNIT=yes SOURCE="$PWD/tree" BUILD="$PWD/tree" sh "$SOURCE/tests/run" '' one_test.sh
    contains out "install CUnit"
    [ "$(tail -n 1 out)" = "1 passed, 1 failed" ] || fail "it ends with: $(tail -n 1 out)"
}

test_manual_links_follow_a_program_prefix_and_suffix() {
    # The variable is what configure makes of --program-prefix=my- --program-suffix=-2.
    set -- -s -C "$BUILD" DESTDIR="$PWD" mandir=/man man3dir=/man/man3 'transform=s&$$&-2&;s&^&my-&'
    exits 0 "$MAKE" "$@" install-man3
    exits 0 "$MAKE" "$@" install-data-hook
    contains man/man3/my-dio_scene_push-2.3 ".Nm dio_scene_push"
    find -L man -type l >dangling
    [ ! -s dangling ] || fail "these lead nowhere: $(head dangling)"
    exits 0 "$MAKE" "$@" uninstall-man3 uninstall-hook
    find man ! -type d >left
    [ ! -s left ] || fail "these were left: $(head left)"
}
