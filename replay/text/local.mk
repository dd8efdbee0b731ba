replay_sources += \
	replay/text/base64.c replay/text/base64.h \
	replay/text/event.c replay/text/event.h \
	replay/text/lines.c replay/text/lines.h \
	replay/text/nearest.c replay/text/nearest.h \
	replay/text/number.c replay/text/number.h \
	replay/text/option_values.c replay/text/option_values.h \
	replay/text/paths.c replay/text/paths.h \
	replay/text/stored.c replay/text/stored.h \
	replay/text/stroke.c replay/text/stroke.h \
	replay/text/table.c replay/text/table.h \
	replay/text/value.c replay/text/value.h \
	replay/text/words.c replay/text/words.h
