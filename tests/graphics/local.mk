unit_sources += tests/graphics/easel.c tests/graphics/easel.h
bench_sources += tests/bench/blit_bench.c
