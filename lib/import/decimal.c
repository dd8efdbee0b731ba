#include "import/decimal.h"

#include <math.h>

enum { MOST_EXPONENT = 400 };

static const char *read_exponent(const char *text, int32_t *exponent)
{
    const bool negative = *text == '-';
    text += *text == '-' || *text == '+';
    if (!dio_is_digit(*text))
        return NULL;
    int32_t value = 0;
    for (; dio_is_digit(*text); text++)
        value = value < MOST_EXPONENT ? value * 10 + (*text - '0') : value;
    *exponent += negative ? -value : value;
    return text;
}

static double scale(double value, int32_t exponent)
{
    double power = 1;
    for (int32_t i = 0; i < MOST_EXPONENT && (i < exponent || i < -exponent); i++)
        power *= 10;
    return exponent < 0 ? value / power : value * power;
}

const char *dio_decimal_read(const char *text, double *number)
{
    text = dio_skip_blanks(text);
    const bool negative = *text == '-';
    text += *text == '-' || *text == '+';
    uint64_t digits = 0;
    int32_t exponent = 0;
    bool any = false;
    for (bool fraction = false; dio_is_digit(*text) || (*text == '.' && !fraction); text++) {
        if (*text == '.') {
            fraction = true;
            continue;
        }
        const bool fits = digits < UINT64_MAX / 10 - 1;
        digits = fits ? digits * 10 + (uint64_t)(*text - '0') : digits;
        exponent += fits ? -fraction : !fraction;
        any = true;
    }
    if (any && (*text == 'e' || *text == 'E'))
        text = read_exponent(text + 1, &exponent);
    const double value = digits == 0 ? 0 : scale((double)digits, exponent);
    if (!any || !text || !isfinite(value))
        return NULL;
    *number = negative ? -value : value;
    return dio_skip_blanks(text);
}
