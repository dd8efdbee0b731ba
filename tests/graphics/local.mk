unit_sources += \
	tests/graphics/cover_test.c \
	tests/graphics/canvas.c tests/graphics/canvas.h \
	tests/graphics/graphics_test.c \
	tests/graphics/kernel_test.c \
	tests/graphics/shape_test.c \
	tests/graphics/text_test.c \
	tests/graphics/unicode_test.c
bench_sources += tests/bench/blit_bench.c
