include lib/base/local.mk
include lib/asset/local.mk
include lib/grid/local.mk
include lib/input/local.mk
include lib/collision/local.mk
include lib/object/local.mk
include lib/storage/local.mk
include lib/graphics/local.mk
include lib/font/local.mk
include lib/sound/local.mk
include lib/texture/local.mk
include lib/cells/local.mk
include lib/scene/local.mk
include lib/import/local.mk
include lib/app/local.mk

pkginclude_HEADERS += lib/diorama/diorama.h lib/diorama/frontend.h

# The unit tests link this archive, where hidden symbols are still in reach.
noinst_LTLIBRARIES += lib/libcore.la
lib_libcore_la_SOURCES = $(core_sources)
lib_libcore_la_LIBADD = lib/texture/libstb.la $(CORE_LIBS)

lib_LTLIBRARIES += libdiorama.la
libdiorama_la_SOURCES =
libdiorama_la_LIBADD = lib/libcore.la
libdiorama_la_LDFLAGS = $(library_ldflags)
pkgconfig_DATA += lib/diorama.pc
