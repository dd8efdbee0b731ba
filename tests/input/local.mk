unit_sources += \
	tests/input/action_test.c \
	tests/input/events.h \
	tests/input/fallback_test.c \
	tests/input/input_test.c \
	tests/input/line_editor_test.c \
	tests/input/queue_test.c \
	tests/input/stroke_test.c
