pkginclude_HEADERS += lib/diorama/input.h lib/diorama/keys.h lib/diorama/signal.h
