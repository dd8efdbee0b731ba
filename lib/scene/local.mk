pkginclude_HEADERS += \
	lib/diorama/camera.h lib/diorama/emitter.h lib/diorama/layer.h lib/diorama/scene.h \
	lib/diorama/sprite.h lib/diorama/transition.h
core_sources += \
	lib/scene/camera.c lib/scene/camera.h \
	lib/scene/drawing.c lib/scene/drawing.h \
	lib/scene/emitter.c \
	lib/scene/layer.c lib/scene/layer.h \
	lib/scene/layer_drawing.c lib/scene/layer_drawing.h \
	lib/scene/resource.c lib/scene/resource.h \
	lib/scene/scene.c lib/scene/scene.h \
	lib/scene/sprite.c lib/scene/sprite.h \
	lib/scene/sprite_clips.c lib/scene/sprite_clips.h \
	lib/scene/sprite_position.c lib/scene/sprite_position.h \
	lib/scene/sprite_sheet.c lib/scene/sprite_sheet.h \
	lib/scene/stack.c lib/scene/stack.h \
	lib/scene/transition.c lib/scene/transition.h \
	lib/scene/update.c lib/scene/update.h
pkginclude_HEADERS += lib/diorama/tilemap.h
core_sources += lib/scene/collider_drawing.c \
	lib/scene/tilemap.c lib/scene/tilemap.h lib/scene/tilemap_build.c \
	lib/scene/tilemap_draw.c lib/scene/tileset.c lib/scene/tileset.h
dist_man_MANS += man/dio_tilemap.3
dist_man_MANS += \
	man/dio_camera.3 man/dio_emitter.3 man/dio_layer.3 man/dio_scene.3 man/dio_sprite.3 \
	man/dio_transition.3
