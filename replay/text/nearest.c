#include "replay/text/nearest.h"

#include "replay/text/words.h"

#include <stdio.h>
#include <string.h>

static bool same_letter(char one, char other)
{
    return dio_same_letters((const char[]){one, '\0'}, (const char[]){other, '\0'});
}

static size_t least(size_t one, size_t other)
{
    return one < other ? one : other;
}

/* The letters to add, drop, change, or swap with a neighbour. */
static size_t edits(const char *one, size_t one_length, const char *other, size_t other_length)
{
    size_t rows[3][DIO_NEAREST_MOST + 1] = {{0}};
    for (size_t i = 0; i <= one_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        const size_t *two_above = rows[(i + 1) % 3];
        for (size_t j = 0; j <= other_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            row[j] = least(least(above[j], row[j - 1]) + 1,
                           above[j - 1] + !same_letter(one[i - 1], other[j - 1]));
            if (i > 1 && j > 1 && same_letter(one[i - 1], other[j - 2]) &&
                same_letter(one[i - 2], other[j - 1]))
                row[j] = least(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[one_length % 3][other_length];
}

static bool settle_on(dio_nearest *nearest, const char *known, size_t distance)
{
    if (nearest->hint[0] && distance >= nearest->distance)
        return false;
    nearest->distance = distance;
    snprintf(nearest->hint, sizeof nearest->hint, "; did you mean \"%s\"?", known);
    return true;
}

bool dio_nearest_offer(dio_nearest *nearest, const char *known)
{
    const size_t length = strlen(nearest->unknown);
    const size_t known_length = known ? strlen(known) : 0;
    if (known_length == 0 || length > DIO_NEAREST_MOST || known_length > DIO_NEAREST_MOST)
        return false;
    size_t distance = edits(nearest->unknown, length, known, known_length);
    const size_t limit = (length + 2) / 3;
    /* An abbreviation, such as "esc", is as near as anything can be without being a slip. */
    if (length >= 3 && length < known_length && edits(nearest->unknown, length, known, length) == 0)
        distance = least(distance, limit);
    return distance <= limit && distance < length + (length == 0) &&
           settle_on(nearest, known, distance);
}

void dio_nearest_offer_as(dio_nearest *nearest, const char *known, const char *others)
{
    const size_t length = strlen(nearest->unknown);
    for (const char *other = others; *other; other += strspn(other, " ")) {
        const size_t other_length = strcspn(other, " ");
        if (other_length == length && edits(nearest->unknown, length, other, length) == 0)
            settle_on(nearest, known, 0);
        other += other_length;
    }
}
