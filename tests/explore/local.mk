check_PROGRAMS += tests/explore/games
tests_explore_games_SOURCES = tests/explore/games.c tests/explore/games.h tests/explore/maze.c \
	tests/explore/rogue.c tests/explore/safe.c tests/explore/sokoban.c
tests_explore_games_CPPFLAGS = $(AM_CPPFLAGS)
tests_explore_games_LDADD = $(headless_ldadd)

shell_tests += tests/explore/guided_test.sh tests/explore/solve_test.sh
EXTRA_DIST += tests/explore/bench tests/explore/games.sh

.PHONY: bench-solve
bench-solve: all
	@$(MAKE) $(AM_MAKEFLAGS) tests/explore/games$(EXEEXT)
	@$(SHELL) $(srcdir)/tests/explore/bench '$(abs_builddir)' '$(BENCH)'
