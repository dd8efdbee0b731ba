pkginclude_HEADERS += lib/diorama/app.h lib/diorama/host.h lib/diorama/state.h
core_sources += lib/app/app.c lib/app/frame.c lib/app/state.c lib/app/subjects.c
dist_man_MANS += man/dio_app.3 man/dio_host.3 man/dio_state.3
