bin_PROGRAMS += diorama
diorama_SOURCES = headless/command/command.h headless/command/main.c
diorama_SOURCES += headless/command/convert.c
diorama_SOURCES += headless/command/diff.c
diorama_SOURCES += headless/command/show.c
diorama_LDADD = headless/libreplay.la libdiorama.la
dist_man_MANS += man/diorama.1
