core_sources += \
	lib/asset/cache.c lib/asset/cache.h \
	lib/asset/file.c lib/asset/file.h \
	lib/asset/signature.c lib/asset/signature.h
