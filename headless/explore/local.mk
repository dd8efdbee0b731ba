headless_sources += \
	headless/explore/explore.c headless/explore/explore.h \
	headless/explore/play.c headless/explore/play.h \
	headless/explore/shrink.c headless/explore/shrink.h
