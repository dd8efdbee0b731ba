bin_PROGRAMS += diorama
diorama_SOURCES = tool/command.c tool/command.h tool/main.c
diorama_SOURCES += tool/convert.c tool/map_picture.c tool/map_picture.h
diorama_SOURCES += tool/diff.c
diorama_SOURCES += tool/embedding.c
diorama_SOURCES += tool/show.c
diorama_LDADD = replay/libreplay.la libdiorama.la
dist_man_MANS += man/diorama.1

template = $(srcdir)/tool/template
diorama_SOURCES += tool/new.c tool/template.h
nodist_diorama_SOURCES = tool/templates.c
CLEANFILES += tool/templates.c
EXTRA_DIST += tool/embed tool/template

# A new game's Makefile knows where this Diorama is installed, so it needs no PKG_CONFIG_PATH.
tool/templates.c: Makefile $(srcdir)/tool/embed $(template)/game.c \
		$(template)/game.mk $(template)/star.play $(srcdir)/examples/ship.png
	$(AM_V_GEN)$(MKDIR_P) tool && \
	sed -e 's|[@]PKGCONFIGDIR@|$(pkgconfigdir)|' -e 's|[@]FRONTEND@|$(game_module)|' \
		$(template)/game.mk >$@.mk && \
	$(SHELL) $(srcdir)/tool/embed game.c $(template)/game.c Makefile $@.mk \
		star.play $(template)/star.play ship.png $(srcdir)/examples/ship.png >$@.new && \
	rm $@.mk && mv $@.new $@
