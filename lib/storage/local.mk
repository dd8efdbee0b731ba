pkginclude_HEADERS += lib/diorama/storage.h
core_sources += lib/storage/saved_struct.c lib/storage/storage.c lib/storage/storage.h
dist_man_MANS += man/dio_storage.3
