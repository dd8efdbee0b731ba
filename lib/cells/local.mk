pkginclude_HEADERS += lib/diorama/cells.h
core_sources += \
	lib/cells/ansi.c \
	lib/cells/changes.c lib/cells/changes.h \
	lib/cells/color_table.c lib/cells/color_table.h \
	lib/cells/contrast.c lib/cells/contrast.h \
	lib/cells/crop.c lib/cells/crop.h \
	lib/cells/encoder.h \
	lib/cells/enlarge.c lib/cells/enlarge.h \
	lib/cells/escape.h \
	lib/cells/exact.c lib/cells/exact.h \
	lib/cells/fit.h lib/cells/fit_avx2.c lib/cells/fit_lanes.h lib/cells/fit_scalar.c \
	lib/cells/grid.c lib/cells/grid.h \
	lib/cells/inline_image.c lib/cells/inline_image.h \
	lib/cells/kitty.c \
	lib/cells/legibility.c lib/cells/legibility.h \
	lib/cells/letterbox.c lib/cells/letterbox.h \
	lib/cells/names.c \
	lib/cells/outline.c lib/cells/outline.h \
	lib/cells/overlay.c lib/cells/overlay.h \
	lib/cells/palette.c lib/cells/palette.h \
	lib/cells/pen.h \
	lib/cells/picture.c lib/cells/picture.h \
	lib/cells/placement.c lib/cells/placement.h \
	lib/cells/run_png.c lib/cells/run_png.h \
	lib/cells/runs.h \
	lib/cells/sampler.c lib/cells/sampler.h \
	lib/cells/shapes.c lib/cells/shapes.h \
	lib/cells/sixel.c
EXTRA_DIST += lib/cells/shapes.py
dist_man_MANS += man/dio_cells.3
