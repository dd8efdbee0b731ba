unit_sources += tests/asset/cache_test.c
