unit_sources += \
	tests/sound/corpus_test.c \
	tests/sound/decoding_test.c \
	tests/sound/loading.c tests/sound/loading.h \
	tests/sound/manager_test.c \
	tests/sound/mp3_decoding_test.c \
	tests/sound/ogg_flac_test.c \
	tests/sound/samples.c tests/sound/samples.h \
	tests/sound/voice_test.c \
	tests/sound/wav_decoding_test.c \
	tests/sound/wav_test.c
