#include "replay/script/duration.h"

#include "replay/text/number.h"

enum { DEFAULT_RATE = 60, MOST_RATE = 1000000, MOST_DECIMALS = 9 };

/* A decimal as an exact fraction, because 0.1 s must be 6 frames and never 7. */
typedef struct amount {
    int64_t whole, part, scale;
} amount;

int32_t dio_duration_rate(int32_t frame_rate)
{
    return frame_rate > 0 && frame_rate <= MOST_RATE ? frame_rate : DEFAULT_RATE;
}

/* Returns what follows the number, or NULL if there is none. A huge one stays just too large. */
static const char *parse_amount(const char *text, amount *found)
{
    const char *at = text;
    *found = (amount){.scale = 1};
    for (; *at >= '0' && *at <= '9'; at++)
        if (found->whole <= (int64_t)1000 * DIO_MOST_FRAMES)
            found->whole = found->whole * 10 + (*at - '0');
    if (*at != '.')
        return at > text ? at : NULL;
    for (int32_t decimals = 0; *++at >= '0' && *at <= '9' && decimals < MOST_DECIMALS; decimals++) {
        found->part = found->part * 10 + (*at - '0');
        found->scale *= 10;
    }
    return found->scale > 1 ? at : NULL;
}

/* How many of a unit make a second; 0 if it is no unit. */
static int64_t per_second(const char *unit, int32_t frame_rate)
{
    if (dio_same_letters(unit, "s"))
        return 1;
    if (dio_same_letters(unit, "ms"))
        return 1000;
    const bool frames = dio_same_letters(unit, "frames") || dio_same_letters(unit, "frame");
    return frames || !unit[0] ? frame_rate : 0;
}

bool dio_duration_parse(dio_words *words, int32_t frame_rate, int64_t *frames)
{
    const char *text = dio_words_peek(words, 0)->text;
    const int32_t rate = dio_duration_rate(frame_rate);
    amount time;
    const char *unit = parse_amount(text, &time);
    const bool apart = unit && !unit[0] && dio_words_left(words) > 1;
    unit = apart ? dio_words_peek(words, 1)->text : unit;
    const int64_t units = unit ? per_second(unit, rate) : 0;
    if (apart && units == 0) {
        words->next++;
        return dio_words_expected(words, "s, ms, frames or the end of the line");
    }
    if (units == 0 || (!unit[0] && time.scale > 1))
        return dio_words_expected(words, "a time, such as 30 (whole frames), 500ms or 1.5s,");
    words->next += apart ? 2 : 1;

    const int64_t whole = time.whole * rate;
    const int64_t part = whole % units * time.scale + time.part * rate;
    *frames = whole / units + (part + units * time.scale - 1) / (units * time.scale);
    return *frames <= DIO_MOST_FRAMES ||
           dio_problem_set(&words->problem, "\"%.60s\" is too long a time; the limit is %d frames",
                           text, DIO_MOST_FRAMES);
}
