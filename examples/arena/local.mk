noinst_PROGRAMS += %D%/arena
%C%_arena_CPPFLAGS = $(game_cppflags) -DASSET_FOLDER='"$(abs_srcdir)/%D%/assets"'
%C%_arena_LDADD = $(game_ldadd)
EXTRA_DIST += %D%/assets %D%/make_assets.py %D%/scripts
