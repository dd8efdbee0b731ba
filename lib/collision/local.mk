pkginclude_HEADERS += lib/diorama/collider.h
core_sources += lib/collision/colliders.h
