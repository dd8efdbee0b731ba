unit_sources += \
	tests/texture/bmp_test.c \
	tests/texture/corpus_test.c \
	tests/texture/drawing_test.c \
	tests/texture/jpeg_spare_bytes_test.c \
	tests/texture/jpeg_test.c \
	tests/texture/png_test.c \
	tests/texture/sample.c tests/texture/sample.h \
	tests/texture/texture_test.c
