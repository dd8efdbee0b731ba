pkginclude_HEADERS += lib/diorama/texture.h
core_sources += \
	lib/texture/bmp.c lib/texture/bmp.h lib/texture/bmp_header.c \
	lib/texture/exif.c lib/texture/exif.h \
	lib/texture/image.c lib/texture/image.h \
	lib/texture/jpeg.c \
	lib/texture/png.c \
	lib/texture/reader.h \
	lib/texture/stb.c lib/texture/stb.h \
	lib/texture/texture.c
