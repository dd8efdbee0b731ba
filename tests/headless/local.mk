check_PROGRAMS += tests/headless/game
tests_headless_game_SOURCES = tests/headless/game.c
tests_headless_game_CPPFLAGS = $(AM_CPPFLAGS)
tests_headless_game_LDADD = headless/libreplay.la lib/libcore.la
