shell_tests += tests/project/examples_test.sh tests/project/manual_test.sh \
	tests/project/source_test.sh
EXTRA_DIST += tests/project/installed_test.sh tests/project/same-bits
.PHONY: check-bits check-aarch64

installcheck-local:
	@$(test_environment) UNIT=no BINDIR='$(bindir)' MANDIR='$(mandir)' \
		PKGDATADIR='$(pkgdatadir)' PKGCONFIGDIR='$(pkgconfigdir)' \
		$(SHELL) $(srcdir)/tests/run '$(ONLY)' tests/project/installed_test.sh

same_bits = $(SHELL) $(srcdir)/tests/project/same-bits '$(abs_srcdir)' '$(abs_builddir)'

check-bits: diorama-demo$(EXEEXT)
	@$(same_bits) gcc:-O0 'gcc:-O3 -march=native' clang:-O0 'clang:-O3 -march=native'

# HACKING.md lists the packages that this needs.
check-aarch64: diorama-demo$(EXEEXT)
	@RUNNER=qemu-aarch64 CONFIGURE_FLAGS=--host=aarch64-linux-gnu \
		PKG_CONFIG_LIBDIR=/usr/lib/aarch64-linux-gnu/pkgconfig:/usr/share/pkgconfig \
		$(same_bits) aarch64-linux-gnu-gcc:-O3

distclean-local:
	rm -rf bits
