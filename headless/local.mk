include headless/run/local.mk
include headless/explore/local.mk
include headless/report/local.mk

headless_sources += \
	headless/folder.c headless/folder.h \
	headless/fresh.c headless/fresh.h \
	headless/main.c headless/main.h \
	headless/suite.c headless/suite.h \
	headless/supervisor.c headless/supervisor.h \
	headless/test.c headless/test.h \
	headless/verify.c headless/verify.h

pkginclude_HEADERS += lib/diorama/main.h
dist_man_MANS += man/dio_main.3

# The terminal frontend holds this archive too, for --headless.
noinst_LTLIBRARIES += headless/libheadless.la
headless_libheadless_la_SOURCES = $(headless_sources)
headless_libheadless_la_LIBADD = $(JANSSON_LIBS)
headless_ldadd = headless/libheadless.la replay/libreplay.la lib/libcore.la

lib_LTLIBRARIES += libdiorama-headless.la
libdiorama_headless_la_SOURCES =
libdiorama_headless_la_LIBADD = headless/libheadless.la replay/libreplay.la libdiorama.la
libdiorama_headless_la_LDFLAGS = $(library_ldflags)
pkgconfig_DATA += headless/diorama-headless.pc
