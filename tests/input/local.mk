unit_sources += \
	tests/input/action_test.c \
	tests/input/events.h \
	tests/input/fallback_test.c \
	tests/input/input_test.c \
	tests/input/queue_test.c
