headless_sources += headless/export/wav.c headless/export/wav.h
headless_sources += headless/export/png.c headless/export/png.h
headless_sources += headless/export/cast.c headless/export/cast.h
