# shellcheck shell=sh
# Rules that the source itself must keep.

# Prints "FILE HEADER" for each include of the project's own under some folders.
includes_in() {
    (cd "$SOURCE" && find "$@" -name '*.[ch]' -exec grep -H '^#include "' {} +) |
        sed 's/:#include "\([^"]*\)".*/ \1/' | grep -v ' config.h$'
}

# upward_in FOLDER LEVEL...: prints the includes under FOLDER that do not lead to the same folder or
# a lower level. Levels go from the lowest up, and folders that a comma joins may not use each other.
upward_in() {
    top=$1
    shift
    includes_in "$top" >found
    [ "$(wc -l <found)" -gt 10 ] || echo "too few includes were found in $top"
    awk -v levels="$*" -v prefix="${prefix-}" '
    function folder(path) { sub(/\/[^\/]*$/, "", path); return path }
    BEGIN {
        count = split(levels, level)
        for (i = 1; i <= count; i++)
            for (j = split(level[i], names, ","); j > 0; j--) height[prefix names[j]] = i
    }
    { from = folder($1); to = folder(prefix $2) }
    !(from in height) || !(to in height) || (from != to && height[to] >= height[from])' found
}

test_includes_run_only_downward() {
    replay='replay/support replay/text replay/options replay/script,replay/trace replay/export'
    replay="$replay replay/session"
    # shellcheck disable=SC2086 # lists of words
    {
        (prefix=lib/ &&
            upward_in lib base asset grid input collision object storage graphics font sound texture \
                cells scene import app)
        upward_in replay $replay
        upward_in headless $replay headless/run headless/explore,headless/report headless
        upward_in tui $replay headless tui/terminal,tui/device tui/input,tui/output tui/viewer tui
        upward_in tool $replay tool
        includes_in examples | while read -r file header; do
            [ -f "$SOURCE/${file%/*}/$header" ] && [ "${header#../../}" = "$header" ] || echo "$file $header"
        done
    } >upward
    [ ! -s upward ] || fail "$(cat upward)"
}

test_the_core_has_no_mutable_global_clock_locale_or_unportable_maths() {
    need nm
    case $CFLAGS in *-fsanitize* | *coverage*) skip "the sanitizers add globals" ;; esac
    nm -f sysv "$BUILD/lib/.libs/libcore.a" >symbols 2>/dev/null || skip "nm has no sysv format"
    contains symbols dio_app_step
    # stb_image takes no context, so texture/stb.c keeps one for the thread during each decode.
    awk '/^Symbols from/ { stb = /stb\.o/ } /\|\.(bss|data)$/ || (/\|\.t(bss|data)$/ && !stb)' symbols >mutable
    [ ! -s mutable ] || fail "these are mutable: $(cat mutable)"
    banned='times?|timespec_get|clock|clock_gettime|gettimeofday|s?rand(om)?|.rand48|getenv|qsort'
    banned="$banned|setlocale|strto(f|d|ld)|atof|sscanf|strcoll|strn?casecmp|strerror|ctype_.*"
    banned="$banned|(a?(sin|cos|tan)h?|sincos|atan2|exp(2|m1)?|log(2|10|1p)?|pow|cbrt|hypot|fma)[fl]?"
    banned="$banned|v?[fd]?printf|f?puts|f?putc|putchar|fwrite|perror|exit|Exit|abort|assert_fail"
    # The C library renames some, as __printf_chk and __isoc99_sscanf.
    if grep -E "^_*(isoc[0-9]*_)?($banned)(_chk)? *\|" symbols; then fail "the core calls those"; fi
}

test_public_headers_compile_alone_in_each_language_and_beside_curses() {
    strict="-Wall -Wextra -Wshadow -Wconversion -pedantic -Werror -fsyntax-only -I$SOURCE/lib"
    for header in "$SOURCE"/lib/diorama/*.h; do
        echo "#include <diorama/${header##*/}>" >"alone_${header##*/}.c"
    done
    if [ -f "$BUILD/libdiorama-tui.la" ]; then
        strict="$strict $(pkg-config --cflags ncursesw | sed 's/-I/-isystem /g')"
        printf '#include <%s>\n' curses.h diorama/frontend.h >after_curses.c
        printf '#include <%s>\n' curses.h term.h diorama/frontend.h >after_term.c
        printf '#include <%s>\n' diorama/frontend.h curses.h >before_curses.c
    fi
    cat >macros.c <<'C'
#include <diorama/diorama.h>
struct thing { int count; };
extern const dio_field fields[2];
const dio_field fields[2] = {DIO_FIELD(struct thing, count, DIO_FIELD_INT)};
void count(dio_batch *batch);
void count(dio_batch *batch)
{
    const dio_texture_style look = DIO_TEXTURE_DEFAULTS;
    const dio_sound_style tone = DIO_SOUND_DEFAULTS;
    DIO_EACH(struct thing, it, batch) it->count += look.flip_x + tone.loop;
}
C
    # shellcheck disable=SC2086 # lists of words
    {
        $CC -std=c99 $strict ./*.c
        $CC -std=c11 $strict ./*.c
        exits 1 $CC -ffast-math $strict macros.c
        contains err "remove that flag"
        need "${CXX:-c++}"
        ${CXX:-c++} -std=c++17 -x c++ $strict ./*.c
    }
}

test_two_headers_include_all_the_others() {
    for header in "$SOURCE"/lib/diorama/*.h; do
        name=${header##*/}
        [ "$name" = frontend.h ] || grep -q "<diorama/$name>" "$SOURCE/lib/diorama/diorama.h" \
            "$SOURCE/lib/diorama/frontend.h" || fail "neither diorama.h nor frontend.h includes $name"
    done
    contains "$SOURCE/lib/diorama/core.h" \
        "DIO_VERSION $(sed -n 's/^#define PACKAGE_VERSION //p' "$BUILD/config.h")"
}
