unit_sources += \
	tests/input/action_test.c \
	tests/input/events.h \
	tests/input/fallback_test.c \
	tests/input/input_test.c \
	tests/input/line_editor_test.c \
	tests/input/queue_test.c \
	tests/input/stroke_test.c
if TUI
unit_sources += tests/input/controls_test.c
endif

shell_tests += tests/input/stroke_test.sh
check_PROGRAMS += tests/input/game
tests_input_game_SOURCES = tests/input/game.c
tests_input_game_CPPFLAGS = $(game_cppflags)
tests_input_game_LDADD = $(game_ldadd)
