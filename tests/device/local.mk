shell_tests += tests/device/device_test.sh
if TUI
unit_sources += tests/device/ring_test.c
check_PROGRAMS += tests/device/probe
tests_device_probe_SOURCES = tests/device/probe.c
tests_device_probe_CPPFLAGS = $(game_cppflags)
tests_device_probe_LDADD = $(game_ldadd)
endif
if HAVE_EVDEV
unit_sources += tests/device/pad_test.c
endif
