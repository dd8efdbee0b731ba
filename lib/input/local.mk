pkginclude_HEADERS += lib/diorama/fallback.h lib/diorama/input.h lib/diorama/keys.h \
	lib/diorama/line_editor.h lib/diorama/signal.h
core_sources += \
	lib/input/action.c lib/input/action.h \
	lib/input/devices.c lib/input/devices.h \
	lib/input/fallback.c \
	lib/input/input.c lib/input/input.h \
	lib/input/keys.c \
	lib/input/queue.c lib/input/queue.h \
	lib/input/state.h \
	lib/input/stroke.c lib/input/stroke.h
dist_man_MANS += man/dio_fallback.3 man/dio_input.3 man/dio_line_edit.3 \
	man/dio_signal.3 man/dio_strokes.3
