headless_sources += \
	headless/run/child.c headless/run/child.h \
	headless/run/memory_fill.c headless/run/memory_fill.h \
	headless/run/run.c headless/run/run.h
