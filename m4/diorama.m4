# DIO_MISSING(WHAT, DEBIAN-PACKAGE)
# Notes a missing dependency, so that one run of configure names them all.
AC_DEFUN([DIO_MISSING], [dio_missing="$dio_missing
  $1 (Debian package $2)"])

# DIO_REQUIRE(PREFIX, MODULE, WHAT, DEBIAN-PACKAGE)
AC_DEFUN([DIO_REQUIRE], [PKG_CHECK_MODULES([$1], [$2], [], [DIO_MISSING([$3], [$4])])])

# DIO_OPTIONAL(PREFIX, MODULES)
# Sets have_PREFIX to yes or no, with the conditional and the macro HAVE_PREFIX.
AC_DEFUN([DIO_OPTIONAL], [
  PKG_CHECK_MODULES([$1], [$2],
    [have_$1=yes
     AC_DEFINE([HAVE_$1], [1], [Define if pkg-config finds $2.])],
    [have_$1=no])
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
