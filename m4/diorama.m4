# DIO_MISSING(WHAT, DEBIAN-PACKAGE)
# Notes a missing dependency, so that one run of configure names them all.
AC_DEFUN([DIO_MISSING], [dio_missing="$dio_missing
  $1 (Debian package $2)"])

# DIO_REQUIRE(PREFIX, MODULE, WHAT, DEBIAN-PACKAGE)
AC_DEFUN([DIO_REQUIRE], [PKG_CHECK_MODULES([$1], [$2], [], [DIO_MISSING([$3], [$4])])])

# DIO_OPTIONAL(PREFIX, NAME, MODULE, USE)
# Adds --without-NAME. Sets have_PREFIX to yes or no, with the conditional and macro HAVE_PREFIX.
AC_DEFUN([DIO_OPTIONAL], [
  AC_ARG_WITH([$2], [AS_HELP_STRING([--without-$2], [do not look for $3, which is for $4])])
  have_$1=no
  AS_IF([test "$with_$2" != no], [
    PKG_CHECK_MODULES([$1], [$3],
      [have_$1=yes
       AC_DEFINE([HAVE_$1], [1], [Define if pkg-config finds $3.])],
      [AS_IF([test "$with_$2" = yes], [AC_MSG_ERROR([pkg-config cannot find $3])])])])
  AM_CONDITIONAL([HAVE_$1], [test "$have_$1" = yes])])

# DIO_TRY_FLAGS(VARIABLE, FLAGS, [IF-REFUSED])
# Adds the flags to the variable if the compiler takes them without complaint.
AC_DEFUN([DIO_TRY_FLAGS], [
  AC_MSG_CHECKING([whether $CC accepts $2])
  dio_saved_CFLAGS=$CFLAGS
  CFLAGS="$CFLAGS -Werror $2"
  AC_COMPILE_IFELSE([AC_LANG_SOURCE([[int answer(void);]])], [dio_accepted=yes], [dio_accepted=no])
  CFLAGS=$dio_saved_CFLAGS
  AC_MSG_RESULT([$dio_accepted])
  AS_IF([test "$dio_accepted" = yes], [$1="${$1:+$$1 }$2"], [$3])])
