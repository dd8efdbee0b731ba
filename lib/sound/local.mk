pkginclude_HEADERS += lib/diorama/mixer.h lib/diorama/sound.h
core_sources += \
	lib/sound/converter.c lib/sound/converter.h \
	lib/sound/decoder.c lib/sound/decoder.h \
	lib/sound/manager.c lib/sound/manager.h \
	lib/sound/mix.c lib/sound/mix.h \
	lib/sound/mixer.c \
	lib/sound/mpeg.c lib/sound/mpeg.h \
	lib/sound/riff.c lib/sound/riff.h \
	lib/sound/sound.h \
	lib/sound/sound_file.c lib/sound/sound_file.h \
	lib/sound/track.c lib/sound/track.h \
	lib/sound/voice.c
dist_man_MANS += man/dio_mixer.3 man/dio_sound.3
