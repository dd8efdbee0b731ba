pkginclude_HEADERS += lib/diorama/texture.h
dist_man_MANS += man/dio_texture.3
core_sources += \
	lib/texture/aseprite.c lib/texture/aseprite.h lib/texture/aseprite_chunks.c \
	lib/texture/aseprite_draw.c \
	lib/texture/blend.c lib/texture/blend.h \
	lib/texture/bmp.c lib/texture/bmp.h lib/texture/bmp_header.c \
	lib/texture/exif.c lib/texture/exif.h \
	lib/texture/image.c lib/texture/image.h \
	lib/texture/jpeg.c lib/texture/jpeg_scan.c lib/texture/jpeg_scan.h \
	lib/texture/png.c \
	lib/texture/reader.h \
	lib/texture/texture.c lib/texture/texture.h \
	lib/texture/timeline.c lib/texture/timeline.h

# A damaged JPEG overflows stb_image's signed arithmetic; wrapping makes the result defined.
noinst_LTLIBRARIES += lib/texture/libstb.la
lib_texture_libstb_la_SOURCES = lib/texture/stb.c lib/texture/stb.h
lib_texture_libstb_la_CFLAGS = $(AM_CFLAGS) -fwrapv
