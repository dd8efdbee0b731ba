check_PROGRAMS += tests/headless/game
tests_headless_game_SOURCES = tests/headless/game.c
tests_headless_game_CPPFLAGS = $(AM_CPPFLAGS)
tests_headless_game_LDADD = $(headless_ldadd)

check_PROGRAMS += tests/headless/puzzle
tests_headless_puzzle_SOURCES = tests/headless/puzzle.c
tests_headless_puzzle_CPPFLAGS = $(AM_CPPFLAGS)
tests_headless_puzzle_LDADD = $(headless_ldadd)

unit_sources += tests/headless/memory_test.c tests/headless/session_test.c \
	tests/headless/text_test.c
shell_tests += tests/headless/command_line_test.sh tests/headless/explore_test.sh \
	tests/headless/script_test.sh tests/headless/trace_test.sh
EXTRA_DIST += tests/headless/game.sh tests/headless/version-1.play \
	tests/headless/version-1.last.snap tests/headless/version-1.trace
