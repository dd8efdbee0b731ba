dist_man_MANS += man/diorama.7 man/diorama-build.7 man/diorama-performance.7 \
	man/diorama-tutorial.7

# A section 3 page covers a subject. Each other name in its NAME section becomes a link to it.
# --program-prefix and its kin rename the pages, so the links are renamed to match.
each_man_alias = for page in $(dist_man_MANS); do \
	case $$page in *.3) ;; *) continue ;; esac; \
	target=$$(basename $$page .3 | sed '$(transform)').3; \
	for name in $$(sed -n '/^\.Sh SYNOPSIS/q; s/^\.Nm \([A-Za-z0-9_]*\).*/\1/p' "$(srcdir)/$$page" | \
			sed '$(transform)'); do \
		link="$(DESTDIR)$(man3dir)/$$name.3"; \
		test "$$name.3" = "$$target" ||
end_man_aliases = || exit 1; done; done

install-data-hook:
	@$(each_man_alias) { rm -f "$$link" && $(LN_S) "$$target" "$$link"; } $(end_man_aliases)

uninstall-hook:
	@$(each_man_alias) rm -f "$$link" $(end_man_aliases)
	-rmdir "$(DESTDIR)$(pkgincludedir)" 2>/dev/null
	-rmdir "$(DESTDIR)$(cmakedir)" 2>/dev/null
	-find "$(DESTDIR)$(pkgdatadir)" -depth -type d -exec rmdir {} + 2>/dev/null
