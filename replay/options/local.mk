replay_sources += \
	replay/options/builtins.c replay/options/builtins.h \
	replay/options/conflicts.c \
	replay/options/options.c replay/options/options.h
