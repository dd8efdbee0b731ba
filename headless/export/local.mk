headless_sources += headless/export/wav.c headless/export/wav.h
