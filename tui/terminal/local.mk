tui_sources += \
	tui/terminal/spool.c tui/terminal/spool.h \
	tui/terminal/terminfo.c tui/terminal/terminfo.h \
	tui/terminal/tty.c tui/terminal/tty.h
