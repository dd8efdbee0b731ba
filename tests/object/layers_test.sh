# shellcheck shell=sh
# The files of lib/object, held to the order in which its local.mk lists them.

# upward: reads "USER USED" pairs of file names without their endings, and prints those in which
# USED is not listed at or before USER.
upward() {
    sed -n 's|^[[:space:]]*lib/object/\([a-z_]*\)\.[ch].*|\1|p' "$SOURCE/lib/object/local.mk" >order
    awk 'NR == FNR { place[$1] = NR; next }
    { pairs++ }
    !($1 in place) || !($2 in place) || place[$2] > place[$1]
    END { if (pairs < 40) print "too few uses were found" }' order -
}

test_a_file_of_lib_object_includes_only_those_before_it() {
    (cd "$SOURCE/lib/object" && grep '^#include "object/' ./*.[ch]) |
        sed 's|^\./\([a-z_]*\)\..*/\([a-z_]*\)\.h"|\1 \2|' | upward >found
    [ ! -s found ] || fail "$(cat found)"
}

# The public headers let a file call any public function, so includes alone do not tell.
test_a_file_of_lib_object_calls_only_those_before_it() {
    need nm
    for file in "$SOURCE"/lib/object/*.c; do
        name=$(basename "$file" .c)
        object=$BUILD/lib/object/.libs/$name.o
        [ -f "$object" ] || object=$BUILD/lib/object/$name.o
        nm -Pg "$object" | sed "s/^/$name /"
    done >symbols
    awk 'NR == FNR { if ($3 != "U") home[$2] = $1; next }
    $3 == "U" && $2 in home && $2 ~ /^_?dio_/ { print $1, home[$2], $2 }' symbols symbols | upward >found
    [ ! -s found ] || fail "$(cat found)"
}
