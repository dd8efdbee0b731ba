unit_sources += \
	tests/sound/corpus_test.c \
	tests/sound/decoding_test.c \
	tests/sound/manager_test.c \
	tests/sound/samples.c tests/sound/samples.h \
	tests/sound/voice_test.c \
	tests/sound/wav_test.c
