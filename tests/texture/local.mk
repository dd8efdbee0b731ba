unit_sources += tests/texture/corpus_test.c
