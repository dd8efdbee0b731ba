tui_sources += tui/device/gamepads.h tui/device/ring.c tui/device/ring.h \
	tui/device/speaker.c tui/device/speaker.h
if HAVE_EVDEV
tui_sources += tui/device/gamepads.c tui/device/pad.c tui/device/pad.h
else
tui_sources += tui/device/no_gamepads.c
endif
