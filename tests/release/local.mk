shell_tests += tests/release/release_test.sh
EXTRA_DIST += tests/release/0.1.0 tests/release/checksums
