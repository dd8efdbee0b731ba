shell_tests += tests/demo/demo_test.sh
bench_sources += tests/bench/replay_bench.c
