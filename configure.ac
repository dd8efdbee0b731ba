AC_PREREQ([2.69])
AC_INIT([Diorama], [0.2.0], [], [diorama])
AC_CONFIG_SRCDIR([lib/diorama/diorama.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIR([m4])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

# current:revision:age for all three libraries; HACKING.md says when it changes.
AC_SUBST([LIBTOOL_VERSION], [1:0:0])

AS_CASE([`pwd`], [*" "*],
  [AC_MSG_ERROR([libtool cannot build in a folder whose path has a space; move it to another])])

AC_PROG_CC
AC_SYS_LARGEFILE
AC_PROG_LN_S
AM_PROG_AR
# libtool gives no run path to what goes in /usr/local, which then cannot start until ldconfig runs.
AS_IF([test "$prefix" != /usr], [: "${LT_SYS_LIBRARY_PATH=/lib:/usr/lib}"])
LT_INIT([disable-static])
m4_ifndef([PKG_PROG_PKG_CONFIG], [m4_fatal([pkg-config's macros are missing (Debian package pkg-config)])])
PKG_PROG_PKG_CONFIG
AS_IF([test -z "$PKG_CONFIG"], [AC_MSG_ERROR([pkg-config is missing (Debian package pkg-config)])])
PKG_INSTALLDIR

AC_ARG_ENABLE([tui],
  [AS_HELP_STRING([--disable-tui], [build no terminal frontend, and need no ncurses or PortAudio])],
  [], [enable_tui=yes])
AC_ARG_WITH([libevdev],
  [AS_HELP_STRING([--without-libevdev], [read no gamepads, even if libevdev is there])],
  [], [with_libevdev=check])

# Under -std=c11, glibc and musl declare POSIX only on request. macOS and the BSDs declare it by
# default, and the same request there hides SIGWINCH, mkdtemp and more.
AS_CASE([$host_os],
  [darwin*|freebsd*|netbsd*|openbsd*|dragonfly*], [POSIX_CPPFLAGS=],
  [POSIX_CPPFLAGS=-D_XOPEN_SOURCE=700])
AC_SUBST([POSIX_CPPFLAGS])

DIO_TRY_FLAGS([BASE_CFLAGS], [-std=c11])
DIO_TRY_FLAGS([BASE_CFLAGS], [-fvisibility=hidden])
DIO_TRY_FLAGS([BASE_CFLAGS], [-fno-semantic-interposition])
DIO_TRY_FLAGS([BASE_CFLAGS], [-Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes])
DIO_TRY_FLAGS([BASE_CFLAGS], [-Wmissing-prototypes -Wvla])
AC_SUBST([BASE_CFLAGS])

# A short loop that happens to straddle two cache lines can take half as long again, which would
# decide a benchmark by where the linker put each side.
DIO_TRY_FLAGS([BENCH_CFLAGS], [-falign-loops=64])
AC_SUBST([BENCH_CFLAGS])

# A fused multiply-add rounds once, not twice, so it changes a game's traces. gcc's vectorizer
# fuses despite -ffp-contract=off: on x86 take the instructions away, and elsewhere the vectorizer.
# Games need the same flags, and get them from diorama.pc or the CMake package.
DIO_TRY_FLAGS([FLOAT_CFLAGS], [-ffp-contract=off])
AS_CASE([$host_cpu],
  [x86_64|amd64], [DIO_TRY_FLAGS([FLOAT_CFLAGS], [-mno-fma -mno-fma4 -mno-avx512f])],
  [i?86], [DIO_TRY_FLAGS([FLOAT_CFLAGS], [-msse2 -mfpmath=sse -mno-fma -mno-fma4 -mno-avx512f])],
  [DIO_TRY_FLAGS([FLOAT_CFLAGS], [-fno-tree-vectorize])])
AC_SUBST([FLOAT_CFLAGS])

AC_SEARCH_LIBS([sqrt], [m])
AC_SEARCH_LIBS([pthread_create], [pthread])

DIO_REQUIRE([SNDFILE], [sndfile >= 1.1.0], [libsndfile 1.1 or later], [libsndfile1-dev])
DIO_REQUIRE([MPG123], [libmpg123 >= 1.27], [libmpg123 1.27 or later], [libmpg123-dev])
DIO_REQUIRE([SAMPLERATE], [samplerate], [libsamplerate], [libsamplerate0-dev])
DIO_REQUIRE([UTF8PROC], [libutf8proc], [utf8proc], [libutf8proc-dev])
DIO_REQUIRE([XXHASH], [libxxhash >= 0.8.0], [xxHash 0.8 or later], [libxxhash-dev])
DIO_REQUIRE([ZLIB], [zlib], [zlib], [zlib1g-dev])
DIO_REQUIRE([EXPAT], [expat >= 2.4.0], [Expat 2.4 or later], [libexpat1-dev])
DIO_REQUIRE([JANSSON], [jansson], [Jansson], [libjansson-dev])
DIO_OPTIONAL([ZSTD], [zstd], [libzstd], [Tiled maps that it compressed])
CORE_LIBS="$SNDFILE_LIBS $MPG123_LIBS $SAMPLERATE_LIBS $UTF8PROC_LIBS $ZLIB_LIBS $EXPAT_LIBS"
AC_SUBST([CORE_LIBS], ["$CORE_LIBS $JANSSON_LIBS $ZSTD_LIBS"])

# giflib has no .pc file of its own.
AC_CHECK_HEADER([gif_lib.h], [], [DIO_MISSING([giflib], [libgif-dev])])
AC_SUBST([GIF_LIBS], [-lgif])

# Few systems have a .pc file for stb, and its headers may or may not have a folder of their own.
AC_ARG_VAR([STB_CFLAGS], [compiler flags that find stb_image.h and stb_image_write.h])
AC_MSG_CHECKING([for stb_image.h and stb_image_write.h])
dio_saved_CPPFLAGS=$CPPFLAGS
have_stb=no
for dio_flags in "$STB_CFLAGS" "-isystem /usr/include/stb" "-isystem /usr/local/include/stb"; do
  CPPFLAGS="$dio_saved_CPPFLAGS $dio_flags"
  AC_PREPROC_IFELSE([AC_LANG_SOURCE([[#include <stb_image.h>
#include <stb_image_write.h>]])], [have_stb=yes STB_CFLAGS=$dio_flags; break])
done
CPPFLAGS=$dio_saved_CPPFLAGS
AC_MSG_RESULT([$have_stb])
AS_IF([test "$have_stb" = no], [DIO_MISSING([stb_image and stb_image_write], [libstb-dev])])

have_gamepads=no
AS_IF([test "$enable_tui" != no], [
  # Extended colour pairs came with 6.1; macOS ships 6.0.
  DIO_REQUIRE([CURSES], [ncursesw >= 6.1], [ncursesw 6.1 or later, unless --disable-tui],
    [libncurses-dev])
  # ncursesw.pc gets the wide functions with feature macros, which would undo POSIX_CPPFLAGS.
  CURSES_CFLAGS=`echo "$CURSES_CFLAGS" | sed 's/-D_[[A-Z_]]*_SOURCE[[A-Z_=0-9]]*//g'`
  CURSES_CFLAGS="$CURSES_CFLAGS -DNCURSES_WIDECHAR=1"
  DIO_REQUIRE([PORTAUDIO], [portaudio-2.0], [PortAudio, unless --disable-tui], [portaudio19-dev])
  AS_IF([test "$with_libevdev" != no], [
    PKG_CHECK_MODULES([EVDEV], [libevdev],
      [have_gamepads=yes
       AC_DEFINE([HAVE_EVDEV], [1], [Define to read gamepads through libevdev.])],
      [AS_IF([test "$with_libevdev" = yes], [DIO_MISSING([libevdev], [libevdev-dev])])])])])
AM_CONDITIONAL([TUI], [test "$enable_tui" != no])
AM_CONDITIONAL([HAVE_EVDEV], [test "$have_gamepads" = yes])

AS_IF([test -n "$dio_missing"], [AC_MSG_ERROR([these are missing:$dio_missing])])

# `make check` fails without CUnit. Tests and benchmarks that lack one of the others say so.
DIO_OPTIONAL([CUNIT], [cunit], [cunit], [the unit tests])
DIO_OPTIONAL([VTERM], [vterm], [vterm], [the terminal tests])
DIO_OPTIONAL([SIXEL], [sixel], [libsixel], [the sixel tests and benchmarks])
DIO_OPTIONAL([TCOD], [tcod], [libtcod], [benchmarks])
DIO_OPTIONAL([SDL2], [sdl2], [sdl2], [benchmarks])
DIO_OPTIONAL([GLIB], [glib], [glib-2.0], [benchmarks])
DIO_OPTIONAL([CHAFA], [chafa], [chafa], [benchmarks])

# A game built against a private prefix, or /usr/local before ldconfig, must find the libraries.
AS_IF([test "$prefix" != /usr], [AC_SUBST([PC_RPATH], ['-Wl,-rpath,${libdir}'])])

# Where there are only archives, the usual cc line must work without --static.
AS_IF([test "$enable_shared" = no], [AC_SUBST([PC_PRIVATE], ['${private}'])])

# The .pc files list Libs.private, since Requires.private would give every game their flags too.
AC_CONFIG_FILES([Makefile lib/diorama.pc headless/diorama-headless.pc tui/diorama-tui.pc])
AC_SUBST([enable_shared])
AC_CONFIG_FILES([cmake/DioramaConfig.cmake cmake/DioramaConfigVersion.cmake])
AC_OUTPUT

cat <<SUMMARY

Diorama $PACKAGE_VERSION
  prefix              $prefix
  compiler            $CC $CFLAGS
  float flags         $FLOAT_CFLAGS
  libraries           shared: $enable_shared, static: $enable_static
  terminal frontend   $enable_tui
  gamepads            $have_gamepads
  zstd in Tiled maps  $have_ZSTD
  for tests           CUnit: $have_CUNIT, libvterm: $have_VTERM, libsixel: $have_SIXEL
  for benchmarks      SDL2: $have_SDL2, GLib: $have_GLIB, libchafa: $have_CHAFA, libtcod: $have_TCOD

SUMMARY
