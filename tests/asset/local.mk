unit_sources += tests/asset/cache_test.c tests/asset/data_test.c
