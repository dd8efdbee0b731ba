tui_sources += tui/device/gamepads.h tui/device/speaker.h
