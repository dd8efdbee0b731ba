include headless/export/local.mk
include headless/command/local.mk

headless_sources += \
	headless/buffer.c headless/buffer.h \
	headless/heap.c headless/heap.h \
	headless/options.h \
	headless/output.c headless/output.h \
	headless/problem.c headless/problem.h \
	headless/session.h

pkginclude_HEADERS += lib/diorama/main.h

# Both frontends hold this archive, so that neither has to export its insides.
noinst_LTLIBRARIES += headless/libreplay.la
headless_libreplay_la_SOURCES = $(headless_sources)
headless_libreplay_la_LIBADD = $(SNDFILE_LIBS) $(UTF8PROC_LIBS)

lib_LTLIBRARIES += libdiorama-headless.la
libdiorama_headless_la_SOURCES =
libdiorama_headless_la_LIBADD = headless/libreplay.la libdiorama.la
libdiorama_headless_la_LDFLAGS = $(library_ldflags)
pkgconfig_DATA += headless/diorama-headless.pc
