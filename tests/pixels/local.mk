unit_sources += \
	tests/pixels/daylight_test.c \
	tests/pixels/decode.c tests/pixels/decode.h \
	tests/pixels/image_test.c \
	tests/pixels/printing_test.c
if TUI
if HAVE_VTERM
unit_sources += tests/pixels/terminal_test.c
endif
endif
