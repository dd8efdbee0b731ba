unit_sources += tests/viewer/seeker_test.c
shell_tests += tests/viewer/from_test.sh

if TUI
bench_sources += tests/bench/seek_bench.c
if HAVE_VTERM
unit_sources += tests/viewer/view_test.c tests/viewer/walker.c tests/viewer/walker.h \
	tests/viewer/watch_test.c
endif
endif

check_PROGRAMS += tests/viewer/game tests/viewer/rebuilt
tests_viewer_game_SOURCES = tests/viewer/game.c
tests_viewer_game_CPPFLAGS = $(game_cppflags)
tests_viewer_game_LDADD = $(game_ldadd)
tests_viewer_rebuilt_SOURCES = tests/viewer/game.c
tests_viewer_rebuilt_CPPFLAGS = $(game_cppflags) -DBUILD=2
tests_viewer_rebuilt_LDADD = $(game_ldadd)
