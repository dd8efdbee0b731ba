shell_tests += tests/command/convert_test.sh
unit_sources += tests/command/png_test.c
