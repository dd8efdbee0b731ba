# shellcheck shell=sh
# The manual, held to the headers and the libraries.

# One prototype a line, spaced in one way.
respace() {
    sed 's/  */ /g; s/ *\([*(),]\) */\1/g; s/^ //' | LC_ALL=C sort
}

# declared PATTERN: the prototypes in the headers that start with it.
declared() {
    cat "$SOURCE"/lib/diorama/*.h | grep -v '^#' | tr '\n' ' ' | sed -E 's/(DIO_API|static inline) /\
&/g' | sed -n -E "s/^($1) ([^)]*\)).*/\2/p" | respace
}

documented() {
    awk '/^\.Sh/ { synopsis = $2 == "SYNOPSIS" }
    function arguments(text,    list, word) {
        while (match(text, /"[^"]*"|[^ "]+/)) {
            word = substr(text, RSTART, RLENGTH)
            text = substr(text, RSTART + RLENGTH)
            gsub(/"|\\&/, "", word)
            list = list (list == "" ? "" : ",") word
        }
        return list
    }
    !synopsis { next }
    /^\.Ft/ { type = substr($0, 5); gsub(/"/, "", type) }
    /^\.Fn/ { print type " " $2 "(" arguments(substr($0, 5 + length($2))) ")" }
    /^\.Fo/ { name = $2; gathered = "" }
    /^\.Fa/ { gathered = gathered substr($0, 4) }
    /^\.Fc/ { print type " " name "(" arguments(gathered) ")" }' "$@" | respace
}

names_of() {
    sed 's/(.*//; s/.*[ *]//' | LC_ALL=C sort -u
}

names_in() {
    for page; do sed -n '/^\.Nd/q; s/^\.Nm \([A-Za-z0-9_-]*\).*/\1/p' "$page"; done
}

test_each_synopsis_matches_the_headers() {
    declared 'DIO_API|static inline' >headers
    documented "$SOURCE"/man/*.3 | grep -v '^[^(]*DIO_' >pages
    [ "$(wc -l <headers)" -gt 200 ] || fail "too few prototypes were found"
    same headers pages
}

test_man_finds_each_function_by_name() {
    for page in "$SOURCE"/man/*.3; do
        names_in "$page" | LC_ALL=C sort >listed
        documented "$page" | names_of | LC_ALL=C comm -23 - listed >unlisted
        [ ! -s unlisted ] || fail "the NAME of $page lacks $(cat unlisted)"
    done
    names_in "$SOURCE"/man/*.3 | sort | uniq -d >twice
    [ ! -s twice ] || fail "two pages have the name $(cat twice)"
}

test_the_libraries_export_just_what_the_headers_declare() {
    need nm
    need_tui
    [ -f "$BUILD/.libs/libdiorama.so" ] || skip "there is no libdiorama.so"
    { declared DIO_API && echo dio_embedded; } | names_of >headers
    nm -D --defined-only "$BUILD"/.libs/libdiorama*.so |
        awk 'NF == 3 && $3 !~ /^_/ { print $3 }' | LC_ALL=C sort -u >exported
    same headers exported
}

test_each_reference_to_the_manual_leads_somewhere() {
    for page in "$SOURCE"/man/*.[1-7]; do
        names_in "$page" | sed "s/\$/ ${page##*.}/"
        basename "$page" | sed 's/\.\(.\)$/ \1/'
        contains "$BUILD/Makefile" "man/${page##*/}"
    done | LC_ALL=C sort -u >known
    cat "$SOURCE"/man/*.[1-7] | tr -s ' .' '\n' | sed -n '/^Xr$/{n;N;s/\n/ /p;}' | grep '^dio' |
        LC_ALL=C sort -u | LC_ALL=C comm -23 - known >lost
    [ ! -s lost ] || fail "no page has the name: $(cat lost)"
}

test_the_pages_pass_mandoc() {
    need mandoc
    mandoc -T lint -W warning "$SOURCE"/man/*.[1-7]
}

test_the_examples_in_section_3_compile() {
    for page in "$SOURCE"/man/*.3; do
        name=$(basename "$page" .3)
        printf '#include <%s>\n' diorama/frontend.h math.h stdio.h stdlib.h string.h >"$name.c"
        awk '/^\.Sh/ { examples = $2 == "EXAMPLES" }
        /^\.Ed/ { inside = 0 }
        inside && first && /^\$ / { inside = 0 }
        inside { first = 0; print }
        examples && /^\.Bd -literal/ { inside = first = 1 }' "$page" |
            sed 's/\\&//g; s/\\-/-/g; s/\\e/\\/g' >>"$name.c"
        [ "$(wc -l <"$name.c")" -gt 5 ] || fail "$page has no example"
    done
    $CC -std=c11 -Wall -Werror -Wno-unused-function -Wno-unused-const-variable -fsyntax-only \
        -I"$SOURCE/lib" ./*.c
}
