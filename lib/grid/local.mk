pkginclude_HEADERS += lib/diorama/terrain.h
core_sources += \
	lib/grid/frontier.h \
	lib/grid/path.c \
	lib/grid/search.c lib/grid/search.h \
	lib/grid/sight.c \
	lib/grid/step.h \
	lib/grid/terrain.c lib/grid/terrain.h
dist_man_MANS += man/dio_terrain.3
