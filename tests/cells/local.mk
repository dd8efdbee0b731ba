unit_sources += \
	tests/cells/ansi_test.c \
	tests/cells/grid_test.c \
	tests/cells/overlay_test.c \
	tests/cells/picture_test.c \
	tests/cells/test_frame.c tests/cells/test_frame.h
shell_tests += tests/cells/show_test.sh
bench_sources += tests/bench/cells_bench.c
