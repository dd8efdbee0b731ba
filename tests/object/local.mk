unit_sources += \
	tests/object/container_test.c tests/object/entity_test.c tests/object/fields_test.c \
	tests/object/hooks_test.c \
	tests/object/id_test.c tests/object/list_test.c tests/object/model_test.c \
	tests/object/pool_test.c tests/object/position_test.c tests/object/state_hash_test.c \
	tests/object/query_model_test.c tests/object/query_test.c tests/object/system_test.c
shell_tests += tests/object/layers_test.sh tests/object/macros_test.sh
bench_sources += tests/bench/entity_bench.c tests/bench/growth_bench.c \
	tests/bench/update_bench.c tests/bench/object_bench.c
