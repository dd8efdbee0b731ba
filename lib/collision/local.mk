pkginclude_HEADERS += lib/diorama/collider.h
core_sources += \
	lib/collision/body.h \
	lib/collision/colliders.c lib/collision/colliders.h \
	lib/collision/contacts.c \
	lib/collision/grid.c lib/collision/grid.h \
	lib/collision/obstacle.c lib/collision/obstacle.h \
	lib/collision/query.c \
	lib/collision/ray.c \
	lib/collision/rise.h \
	lib/collision/shape.c lib/collision/shape.h \
	lib/collision/sweep.c \
	lib/collision/tiles.c lib/collision/tiles.h
dist_man_MANS += man/dio_collider.3
