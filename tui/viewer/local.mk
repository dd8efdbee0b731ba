tui_sources += \
	tui/viewer/banner.c tui/viewer/banner.h \
	tui/viewer/commands.c tui/viewer/commands.h \
	tui/viewer/death.c tui/viewer/death.h \
	tui/viewer/help.c tui/viewer/help.h \
	tui/viewer/inspector.c tui/viewer/inspector.h \
	tui/viewer/overlay.c tui/viewer/overlay.h \
	tui/viewer/panels.c tui/viewer/panels.h \
	tui/viewer/pen.c tui/viewer/pen.h \
	tui/viewer/search.c tui/viewer/search.h \
	tui/viewer/shared.c tui/viewer/shared.h \
	tui/viewer/supervisor.c tui/viewer/supervisor.h \
	tui/viewer/view.c tui/viewer/view.h \
	tui/viewer/viewer.c tui/viewer/viewer.h \
	tui/viewer/watch.c tui/viewer/watch.h
