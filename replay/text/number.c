#include "replay/text/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DIGITS = 64, MOST_EXPONENT = 9999, MOST_DECIMALS = 22 };

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

bool dio_parse_natural(const char *text, uint64_t *value)
{
    uint64_t total = 0;
    for (const char *at = text; *at; at++) {
        const uint64_t digit = (uint64_t)(*at - '0');
        if (!is_digit(*at) || total > (UINT64_MAX - digit) / 10)
            return false;
        total = total * 10 + digit;
    }
    *value = total;
    return text[0] != '\0';
}

bool dio_parse_integer(const char *text, int64_t least, int64_t most, int64_t *value)
{
    const bool negative = text[0] == '-';
    uint64_t size = 0;
    if (!dio_parse_natural(text + (negative || text[0] == '+'), &size) ||
        size > (uint64_t)INT64_MAX + negative)
        return false;
    const int64_t found = negative && size > 0 ? -(int64_t)(size - 1) - 1 : (int64_t)size;
    if (found < least || found > most)
        return false;
    *value = found;
    return true;
}

/* strtod() wants the locale's decimal point, so it is given none: 1.25 becomes 125e-2. */
bool dio_parse_real(const char *text, double *value)
{
    char plain[MOST_DIGITS + 32];
    size_t length = 0;
    int64_t decimals = 0;
    bool point = false;
    const char *at = text + (text[0] == '-' || text[0] == '+');
    for (; is_digit(*at) || (*at == '.' && !point); at++) {
        if (*at == '.') {
            point = true;
        } else if (length == MOST_DIGITS) {
            return false;
        } else {
            plain[length++] = *at;
            decimals += point;
        }
    }
    int64_t exponent = 0;
    const bool scaled = *at == 'e' || *at == 'E';
    if (length == 0 || (*at && !scaled) ||
        (scaled && !dio_parse_integer(at + 1, -MOST_EXPONENT, MOST_EXPONENT, &exponent)))
        return false;
    snprintf(plain + length, sizeof plain - length, "e%d", (int)(exponent - decimals));
    const double size = strtod(plain, NULL);
    *value = text[0] == '-' ? -size : size;
    return size <= DBL_MAX;
}

bool dio_parse_hash(const char *text, uint64_t *hash)
{
    uint64_t total = 0;
    for (size_t at = 0; at < 16; at++) {
        const char lower = (char)(text[at] | 0x20);
        if (!is_digit(text[at]) && (lower < 'a' || lower > 'f'))
            return false;
        total = total << 4 | (uint64_t)(is_digit(text[at]) ? text[at] - '0' : lower - 'a' + 10);
    }
    *hash = total;
    return text[16] == '\0';
}

/* Writes digits, of which the last `decimals` follow a point. */
static void add_digits(dio_buffer *buffer, uint64_t digits, int32_t decimals)
{
    char text[MOST_DECIMALS + 8];
    size_t start = sizeof text;
    for (int32_t place = 0; digits > 0 || place <= decimals; place++) {
        if (place == decimals && place > 0)
            text[--start] = '.';
        text[--start] = (char)('0' + digits % 10);
        digits /= 10;
    }
    dio_buffer_add(buffer, text + start, sizeof text - start);
}

void dio_buffer_add_natural(dio_buffer *buffer, uint64_t value)
{
    add_digits(buffer, value, 0);
}

void dio_buffer_add_integer(dio_buffer *buffer, int64_t value)
{
    if (value < 0)
        dio_buffer_add_char(buffer, '-');
    add_digits(buffer, value < 0 ? 0 - (uint64_t)value : (uint64_t)value, 0);
}

void dio_buffer_add_hash(dio_buffer *buffer, uint64_t hash)
{
    char text[16];
    for (size_t at = sizeof text; at-- > 0; hash >>= 4)
        text[at] = "0123456789abcdef"[hash & 15];
    dio_buffer_add(buffer, text, sizeof text);
}

static bool reads_back(double read, double size, bool single)
{
    return single ? read < 0x1.ffffffp127 && (float)read == (float)size : read == size;
}

/*
 * Whole numbers below 2^53 and powers of ten up to 10^22 are exact, so their quotient is just what
 * a reader gets from the text. This serves nearly every value in a game, at a tenth of printf's
 * cost.
 */
static bool add_fixed(dio_buffer *buffer, double size, bool single)
{
    double scale = 1;
    for (int32_t decimals = 0; decimals <= MOST_DECIMALS && size * scale < 1e15; decimals++) {
        const uint64_t digits = (uint64_t)(size * scale + 0.5);
        if (reads_back((double)digits / scale, size, single)) {
            add_digits(buffer, digits, decimals);
            return true;
        }
        scale *= 10;
    }
    return false;
}

/* Copies what printf made, with a full stop for whatever the locale's decimal point is. */
static void unlocalize(char *plain, const char *local)
{
    for (bool point = false; *local; local++) {
        if (is_digit(*local) || strchr("e+-", *local)) {
            *plain++ = *local;
        } else if (!point) {
            *plain++ = '.';
            point = true;
        }
    }
    *plain = '\0';
}

static void add_general(dio_buffer *buffer, double size, bool single)
{
    char local[48];
    char plain[sizeof local];
    for (int digits = 1; digits <= DBL_DECIMAL_DIG; digits++) {
        double read = 0;
        snprintf(local, sizeof local, "%.*g", digits, size);
        unlocalize(plain, local);
        if (dio_parse_real(plain, &read) && reads_back(read, size, single))
            break;
    }
    dio_buffer_add_text(buffer, plain);
}

void dio_buffer_add_real(dio_buffer *buffer, double value, bool single)
{
    const double size = fabs(value);
    if (signbit(value) && !isnan(value))
        dio_buffer_add_char(buffer, '-');
    if (isnan(value) || isinf(value))
        dio_buffer_add_text(buffer, isnan(value) ? "nan" : "inf");
    else if ((size > 0 && size < 1e-6) || !add_fixed(buffer, size, single))
        add_general(buffer, size, single);
}

const char *dio_plural(int64_t count)
{
    return count == 1 ? "" : "s";
}
