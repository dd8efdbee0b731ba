include tui/device/local.mk
include tui/terminal/local.mk
include tui/input/local.mk
include tui/output/local.mk
include tui/viewer/local.mk

dist_man_MANS += man/diorama-terminal.7 man/diorama-viewer.7

tui_sources += \
	tui/compose.c \
	tui/dispatch.c \
	tui/guard.c tui/guard.h \
	tui/loop.c \
	tui/main.c \
	tui/present.c \
	tui/tui.h \
	tui/viewing.c

if TUI
noinst_LTLIBRARIES += tui/libterminal.la
tui_libterminal_la_SOURCES = $(tui_sources)
tui_libterminal_la_CPPFLAGS = $(AM_CPPFLAGS) $(tui_cflags)
tui_libterminal_la_LIBADD = $(CURSES_LIBS) $(UTF8PROC_LIBS) $(PORTAUDIO_LIBS) $(EVDEV_LIBS) $(ZLIB_LIBS)

lib_LTLIBRARIES += libdiorama-tui.la
libdiorama_tui_la_SOURCES =
libdiorama_tui_la_LIBADD = tui/libterminal.la headless/libheadless.la replay/libreplay.la \
	libdiorama.la
libdiorama_tui_la_LDFLAGS = $(library_ldflags)
pkgconfig_DATA += tui/diorama-tui.pc

# What a game in this tree needs, to be linked whole with the best frontend that is built.
game_module = diorama-tui
game_cppflags = $(AM_CPPFLAGS) -DDIO_WITH_TUI
game_ldadd = tui/libterminal.la $(headless_ldadd)
else
game_module = diorama-headless
game_cppflags = $(AM_CPPFLAGS)
game_ldadd = $(headless_ldadd)
endif

tui_cflags = $(CURSES_CFLAGS) $(PORTAUDIO_CFLAGS) $(EVDEV_CFLAGS)
