pkginclude_HEADERS += lib/diorama/letters.h
core_sources += \
	lib/font/cell_shapes.c \
	lib/font/font.c lib/font/font.h \
	lib/font/letter_shapes.c \
	lib/font/letters.c
dist_man_MANS += man/dio_letters.3
