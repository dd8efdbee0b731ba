include headless/export/local.mk
include headless/command/local.mk

headless_sources += \
	headless/buffer.c headless/buffer.h \
	headless/builtins.c headless/builtins.h \
	headless/conflicts.c \
	headless/display.c headless/display.h \
	headless/heap.c headless/heap.h \
	headless/journal.c headless/journal.h \
	headless/main.c \
	headless/options.c headless/options.h \
	headless/output.c headless/output.h \
	headless/problem.c headless/problem.h \
	headless/program.c headless/program.h \
	headless/session.h \
	headless/explore/explore.c headless/explore/explore.h \
	headless/explore/play.c headless/explore/play.h \
	headless/explore/shrink.c headless/explore/shrink.h \
	headless/run/child.c headless/run/child.h \
	headless/run/exports.c headless/run/exports.h \
	headless/run/filler.c headless/run/filler.h \
	headless/run/plan.c headless/run/plan.h \
	headless/run/recorder.c headless/run/recorder.h \
	headless/run/session.c \
	headless/run/suite.c \
	headless/run/tracer.c headless/run/tracer.h \
	headless/run/verify.c \
	headless/script/binding.c headless/script/binding.h \
	headless/script/comparison.c headless/script/comparison.h \
	headless/script/condition.c headless/script/condition.h \
	headless/script/duration.c headless/script/duration.h \
	headless/script/feed.c headless/script/feed.h \
	headless/script/path.c headless/script/path.h \
	headless/script/player.c headless/script/player.h \
	headless/script/screens.c headless/script/screens.h \
	headless/script/scribe.c headless/script/scribe.h \
	headless/script/script.c headless/script/script.h \
	headless/script/snapshot.c headless/script/snapshot.h \
	headless/script/sounds.c headless/script/sounds.h \
	headless/script/witness.c headless/script/witness.h \
	headless/text/event.c headless/text/event.h \
	headless/text/lines.c headless/text/lines.h \
	headless/text/nearest.c headless/text/nearest.h \
	headless/text/number.c headless/text/number.h \
	headless/text/table.c headless/text/table.h \
	headless/text/value.c headless/text/value.h \
	headless/text/words.c headless/text/words.h \
	headless/trace/compare.c headless/trace/compare.h \
	headless/trace/explain.c headless/trace/explain.h \
	headless/trace/history.c headless/trace/history.h \
	headless/trace/reader.c headless/trace/reader.h \
	headless/trace/trace.c headless/trace/trace.h \
	headless/trace/watch.c headless/trace/watch.h

pkginclude_HEADERS += lib/diorama/main.h
dist_man_MANS += man/dio_main.3 man/diorama-replay.7 man/diorama-script.5 man/diorama-trace.5

# Both frontends hold this archive, so that neither has to export its insides.
noinst_LTLIBRARIES += headless/libreplay.la
headless_libreplay_la_SOURCES = $(headless_sources)
headless_libreplay_la_LIBADD = $(SNDFILE_LIBS) $(UTF8PROC_LIBS)

lib_LTLIBRARIES += libdiorama-headless.la
libdiorama_headless_la_SOURCES =
libdiorama_headless_la_LIBADD = headless/libreplay.la libdiorama.la
libdiorama_headless_la_LDFLAGS = $(library_ldflags)
pkgconfig_DATA += headless/diorama-headless.pc
