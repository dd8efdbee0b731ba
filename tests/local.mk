include tests/base/local.mk
include tests/asset/local.mk
include tests/input/local.mk
include tests/collision/local.mk
include tests/object/local.mk
include tests/graphics/local.mk
include tests/sound/local.mk
include tests/texture/local.mk
include tests/cells/local.mk
include tests/scene/local.mk
include tests/app/local.mk
include tests/grid/local.mk
include tests/storage/local.mk
include tests/import/local.mk
include tests/headless/local.mk
include tests/check/local.mk
include tests/explore/local.mk
include tests/report/local.mk
include tests/tool/local.mk
include tests/tui/local.mk
include tests/viewer/local.mk
include tests/pixels/local.mk
include tests/device/local.mk
include tests/demo/local.mk
include tests/project/local.mk
include tests/release/local.mk

unit_sources += tests/harness/fixture.c tests/harness/fixture.h \
	tests/harness/probe.c tests/harness/probe.h \
	tests/harness/test.c tests/harness/test.h
bench_sources += tests/bench/bench.c tests/bench/bench.h
EXTRA_DIST += $(shell_tests) tests/fuzz tests/harness/shell.sh tests/run

if HAVE_CUNIT
check_PROGRAMS += tests/unit
endif
tests_unit_SOURCES = $(unit_sources)
tests_unit_CPPFLAGS = $(game_cppflags) $(tui_cflags) $(CUNIT_CFLAGS) $(VTERM_CFLAGS) $(SIXEL_CFLAGS) \
	-DTEST_SOURCE='"$(abs_srcdir)"' -DTEST_BUILD='"$(abs_builddir)"'
tests_unit_CFLAGS = $(AM_CFLAGS) -Wno-conversion
tests_unit_LDADD = $(game_ldadd) $(CUNIT_LIBS) $(VTERM_LIBS) $(SIXEL_LIBS)

test_environment = SOURCE='$(abs_srcdir)' BUILD='$(abs_builddir)' CC='$(CC)' CFLAGS='$(CFLAGS)' \
	LDFLAGS='$(LDFLAGS)' MAKE='$(MAKE)'

# Automake's own harness would hide CUnit's summary in a log.
check-local:
	@$(test_environment) $(SHELL) $(srcdir)/tests/run '$(ONLY)' $(shell_tests)

EXTRA_PROGRAMS += tests/bench/bench
CLEANFILES += tests/bench/bench$(EXEEXT)
tests_bench_bench_SOURCES = $(bench_sources)
tests_bench_bench_CPPFLAGS = $(game_cppflags) $(tui_cflags) \
	$(SDL2_CFLAGS:-I%=-isystem%) $(GLIB_CFLAGS:-I%=-isystem%) $(CHAFA_CFLAGS:-I%=-isystem%) \
	$(SIXEL_CFLAGS:-I%=-isystem%) $(TCOD_CFLAGS:-I%=-isystem%) \
	-DBENCH_SOURCE='"$(abs_srcdir)"' -DBENCH_BUILD='"$(abs_builddir)"'
tests_bench_bench_CFLAGS = $(AM_CFLAGS) $(BENCH_CFLAGS) -Wno-conversion
tests_bench_bench_LDADD = replay/libreplay.la libdiorama.la $(SDL2_LIBS) $(GLIB_LIBS) $(CHAFA_LIBS) $(CURSES_LIBS) \
	$(SIXEL_LIBS) $(TCOD_LIBS) $(ZLIB_LIBS)

# "all" runs a make of its own, which under -j would race with a second prerequisite.
bench: all
	@$(MAKE) $(AM_MAKEFLAGS) tests/bench/bench$(EXEEXT)
	@tests/bench/bench$(EXEEXT) $(BENCH)
