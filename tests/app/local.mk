unit_sources += tests/app/app_test.c tests/app/memory_test.c
