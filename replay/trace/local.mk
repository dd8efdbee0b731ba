replay_sources += \
	replay/trace/changes.c replay/trace/changes.h \
	replay/trace/compare.c replay/trace/compare.h \
	replay/trace/explain.c replay/trace/explain.h \
	replay/trace/history.c replay/trace/history.h \
	replay/trace/reader.c replay/trace/reader.h \
	replay/trace/trace.c replay/trace/trace.h
