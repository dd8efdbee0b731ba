# shellcheck shell=sh
# The macros of queries, as other people's compilers see them.

write_queries() {
    cat >queries.c <<C
#include <diorama/diorama.h>
struct mover { float speed; };
float sum(dio_container *box, const dio_type *type);
float sum(dio_container *box, const dio_type *type)
{
    float total = 0;
    DIO_QUERY(box, DIO_WITH(const struct mover, mover, type), DIO_HAS(type), DIO_UPDATABLE,
              DIO_WITH(dio_transform, unused, dio_transform_type()), DIO_WITHOUT(type) $1)
        DIO_FOR_EACH(dio_transform, place, box, dio_transform_type())
            total += mover->speed * place->position.x;
    DIO_QUERY(box, DIO_HAS(type))
        total++;
    return total;
}
C
}

test_queries_compile_without_a_warning_in_each_language() {
    strict="-O2 -Wall -Wextra -Wshadow -Wconversion -pedantic -Werror -c -I$SOURCE/lib"
    write_queries ', DIO_HAS(type), DIO_HAS(type), DIO_HAS(type)'
    # shellcheck disable=SC2086 # lists of words
    {
        $CC -std=c99 $strict queries.c
        need "${CXX:-c++}"
        ${CXX:-c++} -std=c++17 -x c++ $strict queries.c
    }
}

test_a_ninth_term_is_refused_when_compiling() {
    write_queries ', DIO_HAS(type), DIO_HAS(type), DIO_HAS(type), DIO_HAS(type)'
    # shellcheck disable=SC2086 # a list of words
    exits 1 $CC -fsyntax-only -I"$SOURCE/lib" queries.c
    contains err a_query_has_eight_terms_at_most
}
