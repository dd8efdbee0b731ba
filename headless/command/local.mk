bin_PROGRAMS += diorama
diorama_SOURCES = headless/command/command.h headless/command/main.c
diorama_SOURCES += headless/command/convert.c
diorama_SOURCES += headless/command/diff.c
diorama_SOURCES += headless/command/show.c
diorama_LDADD = headless/libreplay.la libdiorama.la
dist_man_MANS += man/diorama.1

template = $(srcdir)/headless/command/template
diorama_SOURCES += headless/command/new.c headless/command/template.h
nodist_diorama_SOURCES = headless/command/templates.c
CLEANFILES += headless/command/templates.c
EXTRA_DIST += headless/command/embed headless/command/template

# A new game's Makefile knows where this Diorama is installed, so it needs no PKG_CONFIG_PATH.
headless/command/templates.c: Makefile $(srcdir)/headless/command/embed $(template)/game.c \
		$(template)/game.mk $(template)/star.play $(srcdir)/examples/ship.png
	$(AM_V_GEN)$(MKDIR_P) headless/command && \
	sed -e 's|[@]PKGCONFIGDIR@|$(pkgconfigdir)|' -e 's|[@]FRONTEND@|$(game_module)|' \
		$(template)/game.mk >$@.mk && \
	$(SHELL) $(srcdir)/headless/command/embed game.c $(template)/game.c Makefile $@.mk \
		star.play $(template)/star.play ship.png $(srcdir)/examples/ship.png >$@.new && \
	rm $@.mk && mv $@.new $@
