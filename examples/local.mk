include examples/demo/local.mk
include examples/arena/local.mk
include examples/dungeon/local.mk

# Each example has a script of the same name, which `make check` replays.
noinst_PROGRAMS += examples/breakout examples/collisions examples/entities examples/hello \
	examples/scenes
EXTRA_DIST += examples/breakout.play examples/collisions.play examples/entities.play \
	examples/hello.play examples/scenes.play examples/ship.png examples/dungeon/screenshot.png

examples_breakout_CPPFLAGS = $(game_cppflags)
examples_breakout_LDADD = $(game_ldadd)
examples_collisions_CPPFLAGS = $(game_cppflags)
examples_collisions_LDADD = $(game_ldadd)
examples_entities_CPPFLAGS = $(game_cppflags)
examples_entities_LDADD = $(game_ldadd)
examples_hello_CPPFLAGS = $(game_cppflags)
examples_hello_LDADD = $(game_ldadd)
examples_scenes_CPPFLAGS = $(game_cppflags)
examples_scenes_LDADD = $(game_ldadd)

# hello finds its image beside itself.
all-local:
	@test -f examples/ship.png || { $(MKDIR_P) examples && cp $(srcdir)/examples/ship.png examples; }

clean-local:
	test '$(srcdir)' = . || rm -f examples/ship.png
