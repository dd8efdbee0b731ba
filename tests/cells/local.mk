bench_sources += tests/bench/cells_bench.c
