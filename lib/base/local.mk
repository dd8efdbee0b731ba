pkginclude_HEADERS += lib/diorama/color.h lib/diorama/core.h lib/diorama/easing.h lib/diorama/ids.h \
	lib/diorama/maths.h lib/diorama/random.h
core_sources += \
	lib/base/app.h \
	lib/base/bits.h \
	lib/base/easing.c lib/base/easing.h \
	lib/base/hash.c lib/base/hash.h \
	lib/base/hints.h \
	lib/base/manager.c lib/base/manager.h \
	lib/base/map.c lib/base/map.h \
	lib/base/maths.c \
	lib/base/memory.c lib/base/memory.h \
	lib/base/number.h \
	lib/base/random.c \
	lib/base/sort.c lib/base/sort.h \
	lib/base/status.c lib/base/status.h \
	lib/base/vector.h
dist_man_MANS += man/dio_log.3 man/dio_easing.3 man/dio_maths.3 man/dio_random.3
