unit_sources += \
	tests/storage/folder_test.c \
	tests/storage/saved_struct_test.c \
	tests/storage/session_test.c \
	tests/storage/storage_test.c
