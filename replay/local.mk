replay_sources =
include replay/support/local.mk
include replay/text/local.mk
include replay/options/local.mk
include replay/script/local.mk
include replay/trace/local.mk
include replay/export/local.mk
include replay/session/local.mk

dist_man_MANS += man/diorama-replay.7 man/diorama-script.5 man/diorama-trace.5

# Both frontends and the diorama program hold this archive, so that none has to export its insides.
noinst_LTLIBRARIES += replay/libreplay.la
replay_libreplay_la_SOURCES = $(replay_sources)
replay_libreplay_la_LIBADD = $(UTF8PROC_LIBS) $(ZLIB_LIBS) $(GIF_LIBS)
