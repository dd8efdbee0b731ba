tui_sources += \
	tui/viewer/overlay.c tui/viewer/overlay.h
