pkginclude_HEADERS += lib/diorama/mixer.h lib/diorama/sound.h
core_sources += lib/sound/sound.h
