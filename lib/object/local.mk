pkginclude_HEADERS += \
	lib/diorama/container.h lib/diorama/entity.h lib/diorama/fields.h lib/diorama/object.h \
	lib/diorama/query.h lib/diorama/system.h

# From the bottom up. A file includes and calls only those before it, and a test holds them to that.

# 1. Memory and IDs.
core_sources += \
	lib/object/fields.c lib/object/fields.h \
	lib/object/chunk.h \
	lib/object/slot.h \
	lib/object/pool.c lib/object/pool.h \
	lib/object/id_table.c lib/object/id_table.h \
	lib/object/state.h \
	lib/object/class.c lib/object/class.h

# 2. How objects are linked.
core_sources += \
	lib/object/parts.c lib/object/parts.h \
	lib/object/tree.c lib/object/tree.h \
	lib/object/position.c lib/object/position.h \
	lib/object/matches.c lib/object/matches.h \
	lib/object/list.c lib/object/list.h \
	lib/object/contents.c lib/object/contents.h \
	lib/object/store.c lib/object/store.h \
	lib/object/membership.c lib/object/membership.h \
	lib/object/name.c lib/object/name.h

# 3. What a frame visits.
core_sources += \
	lib/object/activity.c lib/object/activity.h \
	lib/object/step.c lib/object/step.h \
	lib/object/schedule.c lib/object/schedule.h \
	lib/object/group.c lib/object/group.h \
	lib/object/system.c lib/object/system.h \
	lib/object/query.c

# 4. Changes that a game asks for, with their hooks.
core_sources += \
	lib/object/hooks.c lib/object/hooks.h \
	lib/object/removal.c lib/object/removal.h \
	lib/object/push.c \
	lib/object/entity.c lib/object/entity.h \
	lib/object/hierarchy.c lib/object/hierarchy.h \
	lib/object/object.c \
	lib/object/container.c lib/object/container.h

# 5. All of an app's objects at once.
core_sources += \
	lib/object/state_hash.c lib/object/state_hash.h \
	lib/object/traversal.c lib/object/traversal.h \
	lib/object/objects.c lib/object/objects.h

dist_man_MANS += \
	man/dio_container.3 man/dio_entity.3 man/dio_fields.3 man/dio_object.3 man/dio_query.3 \
	man/dio_system.3
