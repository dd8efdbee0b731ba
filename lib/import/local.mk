pkginclude_HEADERS += lib/diorama/tiled.h
dist_man_MANS += man/dio_tiled.3
core_sources += \
	lib/import/arena.c lib/import/arena.h \
	lib/import/decimal.c lib/import/decimal.h \
	lib/import/document.c lib/import/document.h \
	lib/import/element.c lib/import/element.h \
	lib/import/json.c lib/import/json_text.c lib/import/json_text.h \
	lib/import/layers.c \
	lib/import/loader.h \
	lib/import/objects.c \
	lib/import/picture.c lib/import/picture.h \
	lib/import/placing.c \
	lib/import/properties.c lib/import/properties.h \
	lib/import/sources.c \
	lib/import/tile_data.c lib/import/tile_data.h \
	lib/import/tile_layers.c \
	lib/import/tiled.c \
	lib/import/tilesets.c \
	lib/import/xml.c
