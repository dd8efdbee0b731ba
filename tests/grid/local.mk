unit_sources += tests/grid/map.c tests/grid/map.h tests/grid/path_test.c tests/grid/sight_test.c
bench_sources += tests/bench/terrain_bench.c
