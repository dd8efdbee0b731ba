pkginclude_HEADERS += \
	lib/diorama/container.h lib/diorama/entity.h lib/diorama/fields.h lib/diorama/object.h \
	lib/diorama/system.h
core_sources += \
	lib/object/class.c lib/object/class.h \
	lib/object/container.c lib/object/container.h \
	lib/object/entity.c lib/object/entity.h \
	lib/object/fields.c lib/object/fields.h \
	lib/object/group.c lib/object/group.h \
	lib/object/hooks.c lib/object/hooks.h \
	lib/object/id_table.c lib/object/id_table.h \
	lib/object/list.c lib/object/list.h \
	lib/object/membership.c lib/object/membership.h \
	lib/object/name.c lib/object/name.h \
	lib/object/object.c \
	lib/object/pool.c lib/object/pool.h \
	lib/object/push.c \
	lib/object/step.c lib/object/step.h \
	lib/object/store.c lib/object/store.h \
	lib/object/system.c lib/object/system.h \
	lib/object/traversal.c lib/object/traversal.h \
	lib/object/tree.c lib/object/tree.h
dist_man_MANS += \
	man/dio_container.3 man/dio_entity.3 man/dio_fields.3 man/dio_object.3 man/dio_system.3
