pkginclude_HEADERS += lib/diorama/cells.h
core_sources += \
	lib/cells/ansi.c \
	lib/cells/escape.h \
	lib/cells/fit.h lib/cells/fit_avx2.c lib/cells/fit_lanes.h lib/cells/fit_scalar.c \
	lib/cells/grid.c lib/cells/grid.h \
	lib/cells/letterbox.c lib/cells/letterbox.h \
	lib/cells/legibility.c lib/cells/legibility.h \
	lib/cells/names.c \
	lib/cells/overlay.c lib/cells/overlay.h \
	lib/cells/palette.c lib/cells/palette.h \
	lib/cells/pen.h \
	lib/cells/picture.c lib/cells/picture.h \
	lib/cells/placement.c lib/cells/placement.h \
	lib/cells/sampler.c lib/cells/sampler.h \
	lib/cells/shapes.c lib/cells/shapes.h
EXTRA_DIST += lib/cells/shapes.py
dist_man_MANS += man/dio_cells.3
