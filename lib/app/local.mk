pkginclude_HEADERS += lib/diorama/app.h lib/diorama/host.h lib/diorama/state.h
core_sources += lib/app/app.c lib/app/frame.c lib/app/state.c
