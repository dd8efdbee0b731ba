shell_tests += tests/project/build_test.sh tests/project/examples_test.sh \
	tests/project/manual_test.sh tests/project/source_test.sh
EXTRA_DIST += tests/project/installed_test.sh tests/project/newest-tools \
	tests/project/other-systems tests/project/same-bits tests/project/toolchain.sh
unit_sources += tests/project/file_offsets.c
.PHONY: check-bits check-aarch64 check-newest check-systems compile-sources

installcheck-local:
	@$(test_environment) UNIT=no BINDIR='$(bindir)' MANDIR='$(mandir)' \
		PKGDATADIR='$(pkgdatadir)' PKGCONFIGDIR='$(pkgconfigdir)' CMAKEDIR='$(cmakedir)' \
		$(SHELL) $(srcdir)/tests/run '$(ONLY)' tests/project/installed_test.sh

same_bits = $(SHELL) $(srcdir)/tests/project/same-bits '$(abs_srcdir)' '$(abs_builddir)'

check-bits: diorama-demo$(EXEEXT)
	@$(same_bits) gcc:-O0 'gcc:-O3 -march=native' clang:-O0 'clang:-O3 -march=native'

# HACKING.md lists the packages that this needs.
check-aarch64: diorama-demo$(EXEEXT)
	@RUNNER=qemu-aarch64 CONFIGURE_FLAGS=--host=aarch64-linux-gnu \
		PKG_CONFIG_LIBDIR=/usr/lib/aarch64-linux-gnu/pkgconfig:/usr/share/pkgconfig \
		$(same_bits) aarch64-linux-gnu-gcc:-O3

toolchain_environment = CC='$(CC)' MAKE='$(MAKE)' \
	HOST_CPPFLAGS='$(CPPFLAGS) $(STB_CFLAGS) $(CURSES_CFLAGS)'
SYSTEMS = aarch64-apple-darwin:aarch64-macos x86_64-unknown-freebsd14:x86_64-freebsd \
	x86_64-unknown-netbsd10:x86_64-netbsd x86_64-linux-musl:x86_64-linux-musl \
	i686-linux-gnu:x86-linux-gnu

check-systems:
	@$(toolchain_environment) $(SHELL) $(srcdir)/tests/project/other-systems '$(abs_srcdir)' $(SYSTEMS)

check-newest:
	@$(toolchain_environment) $(SHELL) $(srcdir)/tests/project/newest-tools '$(abs_srcdir)' ONLY='$(ONLY)'

# For check-systems. SOURCES is Automake's list of all that this configuration builds.
compile-sources: $(SOURCES)
	@for file in $(SOURCES); do \
		case $$file in *.c) test -f $$file && echo $$file || echo $(srcdir)/$$file ;; esac; \
	done | sort -u >sources
	@xargs -n 1 -P "$$(getconf _NPROCESSORS_ONLN)" $(CC) $(DEFS) $(DEFAULT_INCLUDES) \
		$(tests_unit_CPPFLAGS) -DBENCH_SOURCE='"."' -DBENCH_BUILD='"."' -DASSET_FOLDER='"."' \
		$(CPPFLAGS) $(tests_unit_CFLAGS) $(CFLAGS) -Werror -c -o /dev/null <sources

distclean-local:
	rm -rf bits newest systems
