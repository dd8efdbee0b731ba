pkginclude_HEADERS += lib/diorama/fields.h
