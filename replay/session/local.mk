replay_sources += \
	replay/session/command.c replay/session/command.h \
	replay/session/config.c replay/session/config.h \
	replay/session/ending.c \
	replay/session/logger.c replay/session/logger.h \
	replay/session/media.c replay/session/media.h \
	replay/session/recorder.c replay/session/recorder.h \
	replay/session/script_source.c replay/session/script_source.h \
	replay/session/seeker.c replay/session/seeker.h \
	replay/session/session.c replay/session/session.h \
	replay/session/setup.c \
	replay/session/source.h \
	replay/session/state.h \
	replay/session/storage_folder.c replay/session/storage_folder.h \
	replay/session/timeline.c replay/session/timeline.h \
	replay/session/tracer.c replay/session/tracer.h
