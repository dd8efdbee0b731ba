shell_tests += tests/project/examples_test.sh tests/project/manual_test.sh \
	tests/project/source_test.sh
