unit_sources += tests/scene/effects_test.c tests/scene/emitter_test.c tests/scene/follow_test.c
bench_sources += tests/bench/layer_bench.c
unit_sources += \
	tests/scene/camera_test.c tests/scene/layer_test.c tests/scene/lifecycle_test.c \
	tests/scene/sprite_test.c tests/scene/stack_test.c tests/scene/transition_test.c
