shell_tests += tests/tool/convert_test.sh tests/tool/embed_test.sh
unit_sources += tests/tool/png_test.c
