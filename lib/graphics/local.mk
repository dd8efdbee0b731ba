pkginclude_HEADERS += lib/diorama/cell_grid.h lib/diorama/frame.h lib/diorama/graphics.h \
	lib/diorama/spot.h lib/diorama/text.h
core_sources += \
	lib/base/grid_size.h \
	lib/graphics/area.h \
	lib/graphics/bitmap.c lib/graphics/bitmap.h \
	lib/graphics/border.c \
	lib/graphics/cell.c lib/graphics/cell.h \
	lib/graphics/cell_geometry.c \
	lib/graphics/frame.c \
	lib/graphics/graphics.c lib/graphics/graphics.h \
	lib/graphics/hash_avx2.c lib/graphics/hash_avx2.h \
	lib/graphics/kernel.c lib/graphics/kernel.h lib/graphics/kernel_avx2.c \
	lib/graphics/layout.c lib/graphics/layout.h \
	lib/graphics/line_editor.c \
	lib/graphics/text_cover.c lib/graphics/text_cover.h \
	lib/graphics/text_grid.c lib/graphics/text_grid.h \
	lib/graphics/pixel.h \
	lib/graphics/shape.c \
	lib/graphics/offscreen.c \
	lib/graphics/surface.c lib/graphics/surface.h \
	lib/graphics/text.c \
	lib/graphics/unicode.c lib/graphics/unicode.h \
	lib/graphics/unicode_ranges.c lib/graphics/unicode_ranges.h \
	lib/graphics/view.h
EXTRA_DIST += lib/graphics/unicode.py
dist_man_MANS += man/dio_cell_grid.3 man/dio_frame.3 man/dio_graphics.3 man/dio_text.3
