tui_sources += \
	tui/input/controls.c tui/input/controls.h \
	tui/input/keyboard.c tui/input/keyboard.h \
	tui/input/layout.c tui/input/layout.h \
	tui/input/parser.c tui/input/parser.h \
	tui/input/sequence.c tui/input/sequence.h
