unit_sources += \
	tests/import/ase.c tests/import/ase.h \
	tests/import/aseprite_test.c \
	tests/import/corpus_test.c tool/map_picture.c \
	tests/import/sprite_clips_test.c \
	tests/import/stage.c tests/import/stage.h \
	tests/import/tiled_errors_test.c \
	tests/import/tiled_layers_test.c \
	tests/import/tiled_objects_test.c \
	tests/import/tiled_solids_test.c \
	tests/import/tiled_tilesets_test.c \
	tests/import/tilemap_looks_test.c
bench_sources += tests/bench/map_bench.c
