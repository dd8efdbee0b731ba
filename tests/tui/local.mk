if TUI
unit_sources += tests/tui/link_test.c tests/tui/parser_test.c
if HAVE_VTERM
unit_sources += \
	tests/tui/ending_test.c \
	tests/tui/keys_test.c \
	tests/tui/picture_test.c \
	tests/tui/pty.c tests/tui/pty.h \
	tests/tui/replay_test.c
else
unit_sources += tests/tui/absent_test.c
endif

check_PROGRAMS += tests/tui/game
tests_tui_game_SOURCES = tests/tui/game.c
tests_tui_game_CPPFLAGS = $(game_cppflags)
tests_tui_game_LDADD = $(game_ldadd)
else
unit_sources += tests/tui/absent_test.c
endif
