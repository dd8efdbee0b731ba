replay_sources += \
	replay/trace/by_path.c replay/trace/by_path.h \
	replay/trace/changes.c replay/trace/changes.h \
	replay/trace/compare.c replay/trace/compare.h \
	replay/trace/explain.c replay/trace/explain.h \
	replay/trace/history.c replay/trace/history.h \
	replay/trace/ignore.c replay/trace/ignore.h \
	replay/trace/match.c replay/trace/match.h \
	replay/trace/model.c replay/trace/model.h \
	replay/trace/reader.c replay/trace/reader.h \
	replay/trace/summary.c replay/trace/summary.h \
	replay/trace/trace.c replay/trace/trace.h \
	replay/trace/types.c replay/trace/types.h \
	replay/trace/values.c replay/trace/values.h
