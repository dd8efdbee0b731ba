core_sources += lib/asset/cache.c lib/asset/cache.h lib/asset/file.c lib/asset/file.h
