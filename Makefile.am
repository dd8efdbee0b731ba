# One Makefile for the whole tree. Each folder's local.mk adds its own files to these lists.
ACLOCAL_AMFLAGS = -I m4

# config.h selects 64-bit file offsets, so it must precede every system header in every source.
AM_CPPFLAGS = $(POSIX_CPPFLAGS) -include config.h -I$(srcdir)/lib -I$(srcdir) $(STB_CFLAGS) \
	$(XXHASH_CFLAGS) $(UTF8PROC_CFLAGS) $(SNDFILE_CFLAGS) $(MPG123_CFLAGS) $(SAMPLERATE_CFLAGS) \
	$(ZLIB_CFLAGS) $(EXPAT_CFLAGS) $(JANSSON_CFLAGS) $(ZSTD_CFLAGS)
AM_CFLAGS = $(BASE_CFLAGS) $(FLOAT_CFLAGS)
library_ldflags = -version-info $(LIBTOOL_VERSION) -no-undefined

core_sources =
headless_sources =
tui_sources =
unit_sources =
bench_sources =
shell_tests =

pkginclude_HEADERS =
lib_LTLIBRARIES =
noinst_LTLIBRARIES =
bin_PROGRAMS =
noinst_PROGRAMS =
check_PROGRAMS =
EXTRA_PROGRAMS =
pkgconfig_DATA =
dist_man_MANS =
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = bootstrap HACKING.md README.md
.PHONY: bench

include lib/local.mk
include replay/local.mk
include headless/local.mk
include tool/local.mk
include tui/local.mk
include examples/local.mk
include cmake/local.mk
include man/local.mk
include tests/local.mk
