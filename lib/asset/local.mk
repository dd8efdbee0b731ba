pkginclude_HEADERS += lib/diorama/data.h lib/diorama/embedded.h
dist_man_MANS += man/dio_data.3
core_sources += \
	lib/asset/cache.c lib/asset/cache.h \
	lib/asset/data.c lib/asset/data.h \
	lib/asset/embedded.c lib/asset/embedded.h lib/asset/embedded_default.c \
	lib/asset/file.c lib/asset/file.h \
	lib/asset/inflate.c lib/asset/inflate.h \
	lib/asset/name.c lib/asset/name.h \
	lib/asset/signature.c lib/asset/signature.h
