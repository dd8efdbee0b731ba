#include "replay/script/path.h"

#include "replay/text/nearest.h"
#include "replay/text/number.h"

#include <stdio.h>
#include <string.h>

enum { MOST_LISTED = 300 };

/* What only a failure needs, and so is gathered on a second visit. */
typedef struct advice {
    dio_nearest owner, field;
    dio_buffer names, fields, choices;
    const char *array; /* the field of which the path asks for a part */
    char owner_name[DIO_NEAREST_MOST + 1];
    const char *rest;
} advice;

typedef struct search {
    const char *path;
    int64_t owners; /* that have the name, so far */
    dio_subject last;
    size_t matches;
    int64_t first_match_owner;
    bool several_owners;
    dio_path_result result;
    dio_path_target target;
    advice *advice;
} search;

/* What follows a word and its dot at the start of a path: "" at the end, NULL if it is not there.
 */
static const char *after(const char *path, const char *word)
{
    const size_t length = word ? strlen(word) : 0;
    if (length == 0 || strncmp(path, word, length) != 0)
        return NULL;
    if (path[length] == '.' && path[length + 1] != '\0')
        return path + length + 1;
    return path[length] == '\0' ? path + length : NULL;
}

static bool begins_with_name(const char *path, const char *name)
{
    return strncmp(path, name, strlen(name)) == 0 && strchr(".[", path[strlen(name)]);
}

/* As after(), for a subject's name, which "[N]" may follow to pick the Nth owner of that name. */
static const char *after_owner(search *self, const dio_subject *subject)
{
    const size_t length = strlen(subject->name);
    if (!begins_with_name(self->path, subject->name))
        return NULL;
    self->owners += self->owners == 0 || !dio_subject_same_owner(subject, &self->last);
    self->last = *subject;
    if (self->path[length] != '[')
        return after(self->path, subject->name);
    char place[32];
    snprintf(place, sizeof place, "[%lld]", (long long)self->owners);
    return after(self->path + length, place);
}

static const char *after_type(const char *rest, const dio_subject *subject)
{
    return subject->kind == DIO_SUBJECT_SCENE ? NULL : after(rest, subject->type_name);
}

static void raise_to(search *self, dio_path_result result)
{
    self->result = result > self->result ? result : self->result;
}

static void list(dio_buffer *items, const char *separator, const char *item)
{
    if (items->length > MOST_LISTED)
        return;
    dio_buffer_add_text(items, items->length > 0 ? separator : "");
    dio_buffer_add_visible(items, item, strlen(item));
    dio_buffer_shorten(items, 0, MOST_LISTED);
}

static void note_choice(const search *self, const dio_subject *subject, const char *rest)
{
    dio_buffer choice = {0};
    dio_buffer_add_text(&choice, subject->name);
    if (self->several_owners)
        dio_buffer_printf(&choice, "[%lld]", (long long)self->owners);
    if (subject->kind == DIO_SUBJECT_COMPONENT)
        dio_buffer_printf(&choice, ".%s", subject->type_name);
    dio_buffer_printf(&choice, ".%s", rest);
    list(&self->advice->choices, " or ", choice.bytes);
    dio_buffer_free(&choice);
}

static bool match_fields(search *self, const dio_subject *subject, const char *rest)
{
    for (const dio_field *field = subject->fields; field->name; field++) {
        const char *part = after(rest, field->name);
        const bool vector = dio_field_is_vector(field);
        if (part && vector && !part[0])
            raise_to(self, DIO_PATH_VECTOR);
        if (!part || (vector ? strcmp(part, "x") != 0 && strcmp(part, "y") != 0 : part[0] != '\0'))
            continue;
        if (self->matches++ == 0)
            self->first_match_owner = self->owners;
        self->several_owners |= self->owners != self->first_match_owner;
        self->target =
            (dio_path_target){field, dio_scalar_read(field, subject->data, *part == 'y')};
        if (self->advice)
            note_choice(self, subject, rest);
        return true;
    }
    return false;
}

static void offer_fields(advice *help, const dio_subject *subject, const char *rest)
{
    const char *within = after_type(rest, subject);
    snprintf(help->owner_name, sizeof help->owner_name, "%s", subject->name);
    help->rest = rest;
    help->field.unknown = within && within[0] ? within : rest;
    dio_buffer name = {0};
    for (const dio_field *field = subject->fields; field->name; field++) {
        const bool vector = dio_field_is_vector(field);
        if (field->count > 0 && begins_with_name(help->field.unknown, field->name))
            help->array = field->name;
        for (size_t part = 0; part <= vector; part++) {
            dio_buffer_cut(&name, 0);
            dio_buffer_printf(&name, "%s%s", field->name, vector ? (part == 0 ? ".x" : ".y") : "");
            dio_nearest_offer(&help->field, name.bytes);
            list(&help->fields, ", ", name.bytes);
        }
    }
    dio_buffer_free(&name);
}

/* An entity can gain components, and a singleton give way to one of another type. */
static bool can_gain_fields(const dio_subject *subject)
{
    return subject->kind == DIO_SUBJECT_COMPONENT ||
           (subject->kind == DIO_SUBJECT_SINGLETON &&
            strcmp(subject->name, subject->type_name) != 0);
}

static void visit(void *user, const dio_subject *subject)
{
    search *self = user;
    const char *rest = subject->name ? after_owner(self, subject) : NULL;
    if (!rest)
        return;
    const char *within = after_type(rest, subject);
    raise_to(self, can_gain_fields(subject) ? DIO_PATH_NO_PART : DIO_PATH_NO_FIELD);
    if (!rest[0] || (within && !within[0]))
        raise_to(self, DIO_PATH_WHOLE);
    if (!match_fields(self, subject, rest) && within)
        match_fields(self, subject, within);
    if (self->advice)
        offer_fields(self->advice, subject, rest);
}

static dio_path_result run_search(dio_app *app, search *self)
{
    dio_app_visit_named(app, visit, self);
    if (self->matches > 0)
        self->result = self->matches == 1 ? DIO_PATH_FOUND : DIO_PATH_AMBIGUOUS;
    return self->result;
}

dio_path_result dio_path_find(dio_app *app, const char *path, dio_path_target *target)
{
    search self = {.path = path};
    const dio_path_result result = run_search(app, &self);
    *target = self.target;
    return result;
}

static void offer_owner(void *user, const dio_subject *subject)
{
    search *self = user;
    if (subject->name && (!self->last.name || strcmp(self->last.name, subject->name) != 0)) {
        dio_nearest_offer(&self->advice->owner, subject->name);
        list(&self->advice->names, ", ", subject->name);
    }
    self->last = *subject;
    for (const dio_field *field = subject->fields; subject->name && field->name; field++) {
        if (dio_nearest_offer(&self->advice->field, field->name)) {
            dio_buffer_cut(&self->advice->choices, 0);
            dio_buffer_printf(&self->advice->choices, "%s.%s", subject->name, field->name);
        }
    }
}

static void explain_owner(dio_app *app, const char *path, advice *help, dio_buffer *text)
{
    const size_t length = strcspn(path, ".");
    snprintf(help->owner_name, sizeof help->owner_name, "%.*s", (int)length, path);
    help->owner.unknown = help->field.unknown = help->owner_name;
    dio_app_visit_named(app, offer_owner, &(search){.advice = help});
    dio_buffer_printf(text, "nothing named \"%s\"", help->owner_name);
    /* The path may begin with a field, and lack the owner. */
    if (help->field.hint[0] && (!path[length] || help->field.distance == 0) &&
        (!help->owner.hint[0] || help->field.distance < help->owner.distance))
        dio_buffer_printf(text, "; did you mean \"%s%s\"?", help->choices.bytes, path + length);
    else if (help->owner.hint[0])
        dio_buffer_add_text(text, help->owner.hint);
    else if (help->names.length > 0)
        dio_buffer_printf(text, "; the names are: %s", help->names.bytes);
}

static void explain_field(dio_path_result result, const char *path, const advice *help,
                          dio_buffer *text)
{
    if (result == DIO_PATH_WHOLE)
        dio_buffer_printf(text, "\"%s\" needs a dot and a field after it", path);
    else
        dio_buffer_printf(text, "\"%s\" has no field \"%s\"", help->owner_name, help->rest);
    if (help->array)
        dio_buffer_printf(text,
                          "; the array \"%s\" reads as one hash, so list the element too, "
                          "with DIO_FIELD",
                          help->array);
    else if (help->field.hint[0] && result != DIO_PATH_WHOLE)
        dio_buffer_add_text(text, help->field.hint);
    else if (help->fields.length > 0)
        dio_buffer_printf(text, "; its fields are: %s", help->fields.bytes);
    else
        dio_buffer_add_text(text, "; nothing of it is listed with DIO_FIELD");
}

void dio_path_explain(dio_app *app, const char *path, dio_buffer *text)
{
    search first = {.path = path};
    const dio_path_result result = run_search(app, &first);
    advice help = {0};
    run_search(app,
               &(search){.path = path, .advice = &help, .several_owners = first.several_owners});
    if (result == DIO_PATH_NO_OWNER) {
        explain_owner(app, path, &help, text);
    } else if (result == DIO_PATH_AMBIGUOUS) {
        dio_buffer_printf(text, "\"%s\" is ambiguous; write %s", path, help.choices.bytes);
    } else if (result == DIO_PATH_VECTOR) {
        dio_buffer_printf(text, "\"%s\" is a vector; write %s.x or %s.y", path, path, path);
    } else {
        explain_field(result, path, &help, text);
    }
    dio_buffer_free(&help.names);
    dio_buffer_free(&help.fields);
    dio_buffer_free(&help.choices);
}
