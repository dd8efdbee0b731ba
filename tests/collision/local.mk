unit_sources += \
	tests/collision/broad_phase_test.c \
	tests/collision/colliders_test.c tests/collision/crowd_test.c \
	tests/collision/ray_test.c \
	tests/collision/shape_test.c \
	tests/collision/steering_test.c \
	tests/collision/sweep_test.c \
	tests/collision/tilemap_test.c \
	tests/collision/world.c tests/collision/world.h
bench_sources += tests/bench/collision_bench.c
