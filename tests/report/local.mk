unit_sources += tests/report/font_test.c tests/report/gif_test.c tests/report/raster_test.c
shell_tests += tests/report/report_test.sh
EXTRA_DIST += tests/report/scrub.js
