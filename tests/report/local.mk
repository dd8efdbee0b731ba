unit_sources += tests/report/font_test.c tests/report/gif_test.c tests/report/raster_test.c
