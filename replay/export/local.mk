replay_sources += \
	replay/export/cast.c replay/export/cast.h \
	replay/export/gif.c replay/export/gif.h \
	replay/export/png.c replay/export/png.h \
	replay/export/raster.c replay/export/raster.h \
	replay/export/wav.c replay/export/wav.h
