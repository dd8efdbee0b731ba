check_PROGRAMS += tests/check/shooter
tests_check_shooter_SOURCES = tests/check/shooter.c
tests_check_shooter_CPPFLAGS = $(AM_CPPFLAGS)
tests_check_shooter_LDADD = $(headless_ldadd)

unit_sources += tests/check/paths_test.c tests/check/saved_frame_test.c
shell_tests += tests/check/by_path_test.sh tests/check/files_test.sh tests/check/suite_test.sh
EXTRA_DIST += tests/check/shooter.sh
bench_sources += tests/bench/trace_bench.c
