pkginclude_HEADERS += lib/diorama/cells.h
