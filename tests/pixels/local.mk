unit_sources += \
	tests/pixels/daylight_test.c \
	tests/pixels/decode.c tests/pixels/decode.h \
	tests/pixels/image_test.c \
	tests/pixels/printing_test.c
if TUI
if HAVE_VTERM
unit_sources += tests/pixels/painter_test.c tests/pixels/terminal_test.c
endif
endif

bench_sources += tests/bench/pixels_bench.c
if TUI
# present-curses times the terminal frontend's own painter, which its library does not export.
bench_sources += tui/output/painter.c replay/support/buffer.c replay/support/heap.c
endif
