pkginclude_HEADERS += lib/diorama/texture.h
