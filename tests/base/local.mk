unit_sources += tests/base/map_test.c tests/base/maths_test.c
