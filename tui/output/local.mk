tui_sources += \
	tui/output/link.c tui/output/link.h \
	tui/output/painter.c tui/output/painter.h \
	tui/output/screen.c tui/output/screen.h \
	tui/output/throttle.c tui/output/throttle.h
