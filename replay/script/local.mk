replay_sources += \
	replay/script/binding.c replay/script/binding.h \
	replay/script/cell.c replay/script/cell.h \
	replay/script/condition.c replay/script/condition.h \
	replay/script/duration.c replay/script/duration.h \
	replay/script/evaluator.c replay/script/evaluator.h \
	replay/script/feed.c replay/script/feed.h \
	replay/script/interpreter.c replay/script/interpreter.h \
	replay/script/ordering.c replay/script/ordering.h \
	replay/script/path.c replay/script/path.h \
	replay/script/screen_diff.c replay/script/screen_diff.h \
	replay/script/script.c replay/script/script.h \
	replay/script/snapshot.c replay/script/snapshot.h \
	replay/script/sounds.c replay/script/sounds.h \
	replay/script/writer.c replay/script/writer.h
