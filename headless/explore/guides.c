#include "headless/explore/guides.h"

#include "headless/explore/summary.h"
#include "replay/support/heap.h"
#include "replay/text/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void format_words(dio_buffer *text, const dio_words *words)
{
    for (const dio_word *word = words->items; word < words->items + words->count; word++) {
        dio_buffer_add_text(text, word > words->items ? " " : "");
        if (word->quoted)
            dio_buffer_add_quoted(text, word->text, word->length);
        else
            dio_buffer_add(text, word->text, word->length);
    }
}

static bool read_goal(dio_guides *self, const char *text, dio_problem *problem)
{
    dio_words words = {0};
    if (strpbrk(text, "\r\n"))
        return dio_problem_set(problem, "--solve takes one condition, on one line");
    const bool parsed = dio_words_split(&words, text, strlen(text)) &&
                        (self->goal = dio_condition_parse(&words)) && dio_words_finish(&words);
    if (parsed)
        format_words(&self->goal_text, &words);
    else
        dio_problem_set(problem, "--solve: %s", words.problem.text);
    dio_words_free(&words);
    const dio_condition *goal = self->goal;
    if (!parsed || goal->kind != DIO_CONDITION_FIELD)
        return parsed;
    self->watched.goal = goal->name;
    /* To get away from a value, any change will do. */
    const bool avoids = goal->equality && goal->negated == (goal->relation == DIO_ORDER_EQUAL);
    self->target = goal->literal.is_number && !avoids ? goal->literal.real : (double)NAN;
    return true;
}

static bool read_guide(dio_guide *guide, char *item, dio_problem *problem)
{
    char *slash = strrchr(item, '/');
    guide->path = item;
    if (slash &&
        (!dio_parse_real(slash + 1, &guide->step) || !isnormal(guide->step) || guide->step < 0))
        return dio_problem_set(problem,
                               "--guide-by: in \"%.60s\", the step must be a number above 0", item);
    if (slash)
        *slash = '\0';
    return item[0] ||
           dio_problem_set(problem, "--guide-by takes PATH[/STEP],..., with no empty path");
}

bool dio_guides_read(dio_guides *guides, dio_explorer *explorer)
{
    const dio_options *given = explorer->given;
    dio_extra_paths *watched = &guides->watched;
    *guides = (dio_guides){.target = (double)NAN};
    if (given->solve && !read_goal(guides, given->solve, &explorer->problem))
        return false;
    if (!given->guide_by)
        return true;
    guides->list = dio_explorer_split(given->guide_by, &watched->guide_count);
    watched->guides = dio_heap_new(watched->guide_count, sizeof(dio_guide));
    for (size_t index = 0; index < watched->guide_count; index++) {
        if (!read_guide(&watched->guides[index], guides->list[index], &explorer->problem))
            return false;
        for (size_t other = 0; other < index; other++)
            if (strcmp(guides->list[other], guides->list[index]) == 0)
                return dio_problem_set(&explorer->problem, "--guide-by names \"%.60s\" twice",
                                       guides->list[index]);
    }
    return true;
}

void dio_guides_free(dio_guides *guides)
{
    free(guides->list);
    free(guides->watched.guides);
    dio_condition_free(guides->goal);
    dio_buffer_free(&guides->goal_text);
}

/* The second boss of a game is no slip for the first. */
static bool is_slip(const dio_nearest *nearest)
{
    return nearest->hint[0] && nearest->distance <= 2 && !strpbrk(nearest->unknown, "0123456789");
}

bool dio_guides_check(const dio_guides *guides, const dio_variables *variables, bool at_end,
                      dio_problem *problem)
{
    for (size_t index = 0; index < guides->watched.guide_count; index++) {
        dio_nearest nearest = {.unknown = guides->watched.guides[index].path};
        if (dio_summary_has_path(variables, nearest.unknown))
            continue;
        dio_summary_offer_paths(variables, &nearest);
        if (at_end || is_slip(&nearest))
            return dio_problem_set(problem,
                                   "--guide-by: no state that was reached has a value \"%s\"%s",
                                   nearest.unknown, nearest.hint);
    }
    return true;
}

void dio_guides_advise(const dio_guides *guides, const dio_variables *variables,
                       const dio_explorer *explorer)
{
    const dio_condition *goal = guides->goal;
    dio_nearest nearest = {.unknown = goal->name};
    if (goal->kind == DIO_CONDITION_FIELD && !dio_summary_has_path(variables, goal->name)) {
        dio_summary_offer_paths(variables, &nearest);
        dio_explorer_say(explorer, "no state that was reached has a value \"%s\"%s", goal->name,
                         nearest.hint);
        return;
    }
    if (goal->kind == DIO_CONDITION_SCENE)
        dio_summary_offer_scenes(variables, &nearest);
    if (nearest.hint[0] && nearest.distance > 0)
        dio_explorer_say(explorer, "no scene \"%s\" was reached%s", goal->name, nearest.hint);
    else if (guides->watched.guide_count == 0)
        dio_explorer_say(explorer, "--guide-by, with the fields that matter, may get further");
}
