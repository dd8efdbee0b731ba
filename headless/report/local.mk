headless_sources += \
	headless/report/against.c headless/report/against.h \
	headless/report/film.c headless/report/film.h \
	headless/report/formatter.h \
	headless/report/html.c \
	headless/report/json.c headless/report/json.h \
	headless/report/junit.c \
	headless/report/page.h \
	headless/report/tap.c \
	headless/report/text.c

report_page = $(srcdir)/headless/report/page
nodist_headless_libheadless_la_SOURCES = headless/report/page.c
CLEANFILES += headless/report/page.c
EXTRA_DIST += headless/report/page.css headless/report/page.html headless/report/page.js

headless/report/page.c: $(report_page).html $(report_page).css $(report_page).js
	$(AM_V_GEN)$(MKDIR_P) headless/report && { \
	echo '#include "headless/report/page.h"' && echo 'const uint8_t dio_report_page[] = {' && \
	sed -e '/^<style>$$/r $(report_page).css' -e '/^<script>$$/r $(report_page).js' \
		$(report_page).html | od -An -v -tu1 | sed 's/[0-9][0-9]*/&,/g' && \
	echo '0};'; } >$@.new && mv $@.new $@
