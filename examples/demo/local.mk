# The demo is linked twice: to be installed, and at the top of the build folder to run in place.
# The two differ only in where they look for assets, so all but main.c is compiled once.
noinst_LTLIBRARIES += %D%/libdemo.la
%C%_libdemo_la_LIBADD = -lm
%C%_libdemo_la_SOURCES = \
	%D%/banner.c %D%/controls.c %D%/demo.h %D%/exhibits.c %D%/exhibits.h %D%/gallery.c \
	%D%/jukebox.c %D%/menu.c %D%/route.c %D%/scenery.c %D%/sprites.c %D%/swarm.c \
	%D%/lantern/actor.c %D%/lantern/dialog.c %D%/lantern/ending.c %D%/lantern/foes.c \
	%D%/lantern/ground.c %D%/lantern/hero.c %D%/lantern/hud.c %D%/lantern/journey.c \
	%D%/lantern/lantern.h %D%/lantern/level.c %D%/lantern/light.c %D%/lantern/maps.c \
	%D%/lantern/props.c %D%/lantern/textbox.c

demodir = $(pkgdatadir)/demo

bin_PROGRAMS += %D%/diorama-demo
%C%_diorama_demo_SOURCES = %D%/main.c
%C%_diorama_demo_CPPFLAGS = $(game_cppflags) -DASSET_FOLDER='"$(demodir)"'
if TUI
%C%_diorama_demo_LDADD = %D%/libdemo.la libdiorama-tui.la libdiorama.la
else
%C%_diorama_demo_LDADD = %D%/libdemo.la libdiorama-headless.la libdiorama.la
endif

noinst_PROGRAMS += diorama-demo
diorama_demo_SOURCES = %D%/main.c
diorama_demo_CPPFLAGS = $(game_cppflags) -DASSET_FOLDER='"$(abs_srcdir)/%D%/assets"'
diorama_demo_LDADD = %D%/libdemo.la $(game_ldadd)

dist_demo_DATA = \
	%D%/assets/accept.wav %D%/assets/beam.png %D%/assets/choose.wav %D%/assets/cliffs.png \
	%D%/assets/clouds.png %D%/assets/douse.wav %D%/assets/fish.png %D%/assets/halo.png \
	%D%/assets/heart.png %D%/assets/jump.wav %D%/assets/lamp.png %D%/assets/lamp.wav \
	%D%/assets/letters.png %D%/assets/lighthouse.png %D%/assets/lullaby.mp3 %D%/assets/marsh.png \
	%D%/assets/meadow.png %D%/assets/moon.png %D%/assets/moth.png %D%/assets/mountains.png \
	%D%/assets/mushroom.png %D%/assets/pines.png %D%/assets/planet.jpg %D%/assets/planet.png \
	%D%/assets/raft.png %D%/assets/rose.bmp %D%/assets/sea.png %D%/assets/shine.wav \
	%D%/assets/ship.png %D%/assets/sky.png %D%/assets/snail.png %D%/assets/spring.wav \
	%D%/assets/star.png %D%/assets/star.wav %D%/assets/stomp.wav %D%/assets/trail.mp3 \
	%D%/assets/wick.png %D%/assets/willows.png

demoscriptsdir = $(demodir)/scripts
dist_demoscripts_DATA = \
	%D%/scripts/defeat.paused.snap %D%/scripts/defeat.play %D%/scripts/gallery.formats.snap \
	%D%/scripts/gallery.play %D%/scripts/pad.play %D%/scripts/playthrough.ending.snap \
	%D%/scripts/playthrough.play %D%/scripts/playthrough.trace %D%/scripts/swarm.led.snap \
	%D%/scripts/swarm.play %D%/scripts/swarm.roaming.snap %D%/scripts/tour.play

dist_man_MANS += man/diorama-demo.6
EXTRA_DIST += %D%/demo.gif \
	%D%/sources/pictures.py %D%/sources/remake.py %D%/sources/sounds.py %D%/sources/sprites.txt \
	%D%/sources/tunes.txt

.PHONY: demo-assets demo-update
demo-assets:
	python3 -B $(srcdir)/%D%/sources/remake.py

# Rewrites the snapshots, the trace and the README's GIF. The scripts' other assertions must still hold.
demo-update: diorama-demo$(EXEEXT)
	./diorama-demo --headless --update $(srcdir)/%D%/scripts/*.play
	./diorama-demo --headless --script $(srcdir)/%D%/scripts/playthrough.play \
		--trace $(srcdir)/%D%/scripts/playthrough.trace
	head -n 24 $(srcdir)/%D%/scripts/playthrough.play | \
		./diorama-demo --headless --script - --glyphs ascii --gif $(srcdir)/%D%/demo.gif
