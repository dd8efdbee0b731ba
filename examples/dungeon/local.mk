noinst_PROGRAMS += %D%/dungeon
%C%_dungeon_SOURCES = \
	%D%/dialogs.c %D%/dungeon.h %D%/facts.c %D%/hero.c %D%/level.c %D%/main.c %D%/map.c \
	%D%/monster.c %D%/panel.c %D%/play.c %D%/save.c %D%/title.c %D%/travel.c
%C%_dungeon_CPPFLAGS = $(game_cppflags)
%C%_dungeon_LDADD = $(game_ldadd)
