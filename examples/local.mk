include examples/demo/local.mk

EXTRA_DIST += examples/hello.c examples/ship.png
