unit_sources += \
	tests/cells/exact_test.c \
	tests/graphics/cell_test.c \
	tests/graphics/cover_test.c \
	tests/graphics/canvas.c tests/graphics/canvas.h \
	tests/graphics/graphics_test.c \
	tests/graphics/kernel_test.c \
	tests/graphics/shape_test.c \
	tests/graphics/spans_test.c \
	tests/graphics/text_test.c \
	tests/graphics/unicode_test.c
bench_sources += tests/bench/blit_bench.c tests/bench/grid_draw_bench.c

shell_tests += tests/graphics/cell_script_test.sh
check_PROGRAMS += tests/graphics/cell_game
tests_graphics_cell_game_CPPFLAGS = $(game_cppflags)
tests_graphics_cell_game_LDADD = $(game_ldadd)
