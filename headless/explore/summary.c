#include "headless/explore/summary.h"

#include "replay/support/heap.h"
#include "replay/text/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FARTHEST = 6, MOST_LINES = 60, PATH_COLUMNS = 32 };

typedef enum text_part { OWNER, FIELD, FAMILY, NAMES } text_part;

static const char *text_of(const dio_variable *variable, text_part part)
{
    const char *text = variable->texts;
    for (text_part passed = OWNER; passed < part; passed++)
        text += strlen(text) + 1;
    return text;
}

static bool is_field(const dio_variable *variable)
{
    return variable->description.source < DIO_SOURCE_GUIDE &&
           variable->description.kind <= DIO_VARIABLE_HASH;
}

static void add_visible(dio_buffer *text, const char *name)
{
    dio_buffer_add_visible(text, name, strlen(name));
}

static void add_path(dio_buffer *text, const dio_variable *variable, text_part part)
{
    add_visible(text, text_of(variable, OWNER));
    dio_buffer_add_text(text, text_of(variable, part)[0] ? "." : "");
    add_visible(text, text_of(variable, part));
}

static void add_value(dio_buffer *text, const dio_variable *variable, double value)
{
    const char *name =
        variable->description.kind == DIO_VARIABLE_ENUM ? text_of(variable, NAMES) : "";
    for (int64_t index = 0; *name && (double)index < value; index++)
        name += strlen(name) + 1;
    if (*name && value >= 0)
        add_visible(text, name);
    else if (variable->description.kind == DIO_VARIABLE_REAL && fabs(value) >= 1 &&
             fabs(value) < 1e9)
        dio_buffer_add_real(text, round(value * 10) / 10, false);
    else
        dio_buffer_add_real(text, value, variable->description.kind == DIO_VARIABLE_REAL);
}

void dio_summary_add_farthest(dio_buffer *text, const dio_knowledge *knowledge)
{
    const dio_farthest *farthest = &knowledge->farthest;
    const dio_variable *items = knowledge->variables.items;
    const dio_variable *goal = &items[knowledge->variables.goal];
    dio_buffer path = {0};
    for (size_t index = 0, count = 0; index < farthest->value_count; index++) {
        const dio_held_value *held = &farthest->values[index];
        const dio_variable *variable = &items[held->variable];
        const bool is_place = index + 2 >= farthest->value_count && variable->is_candidate;
        dio_buffer_cut(&path, 0);
        add_path(&path, variable, FIELD);
        if (variable->description.kind > DIO_VARIABLE_ENUM ||
            (variable != goal && goal->texts && strcmp(goal->texts, path.bytes) == 0) ||
            (variable != goal && !is_place &&
             (count + 2 >= MOST_FARTHEST || held->value == variable->first ||
              variable->description.source == DIO_SOURCE_UNNAMED)))
            continue;
        dio_buffer_printf(text, "%s%s ", count++ > 0 ? ", " : "", path.bytes);
        add_value(text, variable, held->value);
    }
    dio_buffer_free(&path);
}

/* An array's elements, or one field of all the objects of a type, taken together. */
typedef struct family {
    double least, most;
    int32_t distinct;
    bool is_there, changed, is_listed;
} family;

/* The goal's field is read at every step, even if it is taken for noise. */
static void add_goal(family *families, const dio_variables *variables)
{
    const dio_variable *goal = &variables->items[variables->goal];
    dio_buffer path = {0};
    for (size_t id = 1; variables->goal && id < variables->count; id++) {
        family *own = &families[variables->items[id].family];
        dio_buffer_cut(&path, 0);
        add_path(&path, &variables->items[id], FIELD);
        if (own->is_there && strcmp(dio_buffer_text(&path), goal->texts) == 0) {
            own->least = fmin(own->least, goal->least);
            own->most = fmax(own->most, goal->most);
        }
    }
    dio_buffer_free(&path);
}

static family *gather_families(const dio_variables *variables)
{
    family *families = dio_heap_new(variables->count, sizeof *families);
    for (const dio_variable *item = variables->items + 1;
         item < variables->items + variables->count; item++) {
        family *own = &families[item->family];
        if (!item->has_value || !is_field(item))
            continue;
        const int32_t distinct = dio_variable_distinct(item);
        own->least = own->is_there ? fmin(own->least, item->least) : item->least;
        own->most = own->is_there ? fmax(own->most, item->most) : item->most;
        own->distinct = distinct > own->distinct ? distinct : own->distinct;
        own->changed |= item->drift.changes > 0;
        own->is_there = true;
    }
    add_goal(families, variables);
    return families;
}

static void add_scenes(dio_buffer *text, const dio_variables *variables)
{
    const char *separator = " ";
    dio_buffer_add_text(text, "scenes reached:");
    for (size_t id = 1; id < variables->count; id++) {
        if (variables->items[id].description.kind == DIO_VARIABLE_SCENE) {
            dio_buffer_add_text(text, separator);
            add_path(text, &variables->items[id], FIELD);
            separator = ", ";
        }
    }
    dio_buffer_add_char(text, '\n');
}

static void add_range(dio_buffer *text, const dio_variable *variable, const family *own)
{
    const size_t start = text->length;
    dio_buffer_add_text(text, "  ");
    add_path(text, variable, FAMILY);
    do
        dio_buffer_add_char(text, ' ');
    while (text->length - start < PATH_COLUMNS);
    if (dio_variable_is_number(variable)) {
        add_value(text, variable, own->least);
        dio_buffer_add_text(text, " to ");
        add_value(text, variable, own->most);
    } else {
        dio_buffer_printf(text, "%d values or more", own->distinct > 2 ? (int)own->distinct : 2);
    }
    dio_buffer_add_char(text, '\n');
}

static void add_rest(dio_buffer *text, size_t lines)
{
    if (lines > MOST_LINES)
        dio_buffer_printf(text, "  and %zu more\n", lines - MOST_LINES);
}

static void add_ranges(dio_buffer *text, const dio_variables *variables, const family *families)
{
    size_t lines = 0;
    for (int32_t unnamed = 0; unnamed < 2; unnamed++) {
        for (size_t id = 1; id < variables->count; id++) {
            const dio_variable *variable = &variables->items[id];
            if (!families[id].changed ||
                (variable->description.source == DIO_SOURCE_UNNAMED) != unnamed)
                continue;
            dio_buffer_add_text(text, lines == 0 ? "ranges:\n" : "");
            if (lines++ < MOST_LINES)
                add_range(text, variable, &families[id]);
        }
    }
    add_rest(text, lines);
}

/* One line for each owner. */
static void add_unchanged(dio_buffer *text, const dio_variables *variables, family *families)
{
    size_t lines = 0;
    for (size_t id = 1; id < variables->count; id++) {
        const char *owner = text_of(&variables->items[id], OWNER);
        if (!families[id].is_there || families[id].changed || families[id].is_listed)
            continue;
        dio_buffer_add_text(text, lines++ == 0 ? "never changed:\n" : "");
        const size_t start = text->length;
        for (size_t other = id; other < variables->count; other++) {
            const dio_variable *variable = &variables->items[other];
            if (!families[other].is_there || families[other].changed ||
                strcmp(text_of(variable, OWNER), owner) != 0)
                continue;
            families[other].is_listed = true;
            dio_buffer_add_text(text, other == id ? "  " : ", ");
            add_path(text, variable, FAMILY);
        }
        dio_buffer_add_char(text, '\n');
        dio_buffer_cut(text, lines > MOST_LINES ? start : text->length);
    }
    add_rest(text, lines);
}

void dio_summary_print(const dio_variables *variables)
{
    family *families = gather_families(variables);
    dio_buffer text = {0};
    add_scenes(&text, variables);
    add_ranges(&text, variables, families);
    add_unchanged(&text, variables, families);
    if (variables->count > 1)
        fputs(text.bytes, stderr);
    dio_buffer_free(&text);
    free(families);
}

bool dio_summary_has_path(const dio_variables *variables, const char *path)
{
    for (size_t id = 1; id < variables->count; id++)
        if (variables->items[id].description.source >= DIO_SOURCE_GUIDE &&
            strcmp(variables->items[id].texts, path) == 0)
            return true;
    return false;
}

void dio_summary_offer_paths(const dio_variables *variables, dio_nearest *nearest)
{
    dio_buffer path = {0};
    for (const dio_variable *item = variables->items + 1;
         item < variables->items + variables->count; item++) {
        if (!is_field(item) || item->description.source == DIO_SOURCE_UNNAMED)
            continue;
        const char *field = text_of(item, FIELD);
        const char *dot = strchr(field, '.');
        /* A script may leave the component out. */
        for (const char *rest = field; rest; rest = rest == field && dot ? dot + 1 : NULL) {
            dio_buffer_cut(&path, 0);
            dio_buffer_printf(&path, "%s.%s", text_of(item, OWNER), rest);
            if (strcmp(path.bytes, nearest->unknown) != 0)
                dio_nearest_offer(nearest, path.bytes);
        }
    }
    dio_buffer_free(&path);
}

void dio_summary_offer_scenes(const dio_variables *variables, dio_nearest *nearest)
{
    for (size_t id = 1; id < variables->count; id++)
        if (variables->items[id].description.kind == DIO_VARIABLE_SCENE)
            dio_nearest_offer(nearest, variables->items[id].texts);
}
