pkginclude_HEADERS += lib/diorama/frame.h lib/diorama/graphics.h lib/diorama/text.h
