headless_sources += \
	headless/explore/alphabet.c headless/explore/alphabet.h \
	headless/explore/archive.c headless/explore/archive.h \
	headless/explore/checkpoints.c headless/explore/checkpoints.h \
	headless/explore/controls.c headless/explore/controls.h \
	headless/explore/edges.c headless/explore/edges.h \
	headless/explore/edits.c headless/explore/edits.h \
	headless/explore/effects.c headless/explore/effects.h \
	headless/explore/explore.c headless/explore/explore.h \
	headless/explore/explorer.c headless/explore/explorer.h \
	headless/explore/filing.c headless/explore/filing.h \
	headless/explore/graph.c headless/explore/graph.h \
	headless/explore/guided.c headless/explore/guided.h \
	headless/explore/guides.c headless/explore/guides.h \
	headless/explore/key_map.c headless/explore/key_map.h \
	headless/explore/knowledge.h \
	headless/explore/meter.c headless/explore/meter.h \
	headless/explore/observer.c headless/explore/observer.h \
	headless/explore/planner.c headless/explore/planner.h \
	headless/explore/play.c headless/explore/play.h \
	headless/explore/policy.c headless/explore/policy.h \
	headless/explore/pool.c headless/explore/pool.h \
	headless/explore/readings.c headless/explore/readings.h \
	headless/explore/records.h \
	headless/explore/reducer.c headless/explore/reducer.h \
	headless/explore/roles.c headless/explore/roles.h \
	headless/explore/search.c headless/explore/search.h \
	headless/explore/shrink.c headless/explore/shrink.h \
	headless/explore/steps.c headless/explore/steps.h \
	headless/explore/summary.c headless/explore/summary.h \
	headless/explore/tracker.c headless/explore/tracker.h \
	headless/explore/tree.c headless/explore/tree.h \
	headless/explore/variables.c headless/explore/variables.h \
	headless/explore/worker.c headless/explore/worker.h

dist_man_MANS += man/diorama-search.7
