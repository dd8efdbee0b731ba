noinst_PROGRAMS += %D%/dungeon
%C%_dungeon_SOURCES = \
	%D%/dialogs.c %D%/dungeon.h %D%/facts.c %D%/hero.c %D%/level.c %D%/main.c %D%/map.c \
	%D%/monster.c %D%/panel.c %D%/play.c %D%/save.c %D%/title.c %D%/travel.c
%C%_dungeon_CPPFLAGS = $(game_cppflags)
%C%_dungeon_LDADD = $(game_ldadd)

EXTRA_DIST += %D%/README.md %D%/scripts/death.play %D%/scripts/first-steps.play \
	%D%/scripts/first-steps.rat.snap %D%/scripts/first-steps.title.snap \
	%D%/scripts/first-steps.trace.gz %D%/scripts/victory.play
shell_tests += tests/dungeon/dungeon_test.sh

.PHONY: dungeon-update
dungeon-update: %D%/dungeon$(EXEEXT)
	%D%/dungeon --headless --update --script $(srcdir)/%D%/scripts/first-steps.play \
		--trace $(srcdir)/%D%/scripts/first-steps.trace.gz
