#include "replay/script/path.h"

#include "replay/text/nearest.h"
#include "replay/text/number.h"
#include "replay/text/paths.h"

#include <stdio.h>
#include <string.h>

enum { MOST_LISTED = 300 };

/* What only a failure needs, and so is gathered on a second visit. */
typedef struct advice {
    dio_nearest owner, field;
    dio_buffer names, fields, choices;
    const dio_field *array; /* the field of which the path asks for a part */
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
    dio_path_target target, exact;
    bool has_exact;
    advice *advice;
} search;

/* What follows a word and its dot at the start of a path: "" at the end, NULL if it is not there.
 */
static const char *after(const char *path, const char *word)
{
    const size_t length = word && word[0] == path[0] ? strlen(word) : 0;
    if (length == 0 || strncmp(path, word, length) != 0)
        return NULL;
    if (path[length] == '.' && path[length + 1] != '\0')
        return path + length + 1;
    return path[length] == '\0' ? path + length : NULL;
}

static bool begins_with_name(const char *path, const char *name)
{
    return path[0] == name[0] && strncmp(path, name, strlen(name)) == 0 &&
           strchr(".[", path[strlen(name)]);
}

/* What follows "TYPE:" at the start of a path, or NULL. */
static const char *after_colon(const char *path, const dio_type *type)
{
    const size_t length = strlen(type->name);
    return strncmp(path, type->name, length) == 0 && path[length] == ':' ? path + length + 1 : NULL;
}

/* Reads the digits at the start of a text, and returns what follows them, or NULL. */
static const char *after_number(const char *text, int64_t *number)
{
    const size_t length = strspn(text, "0123456789");
    *number = 0;
    if (length == 0 || length > 18)
        return NULL;
    for (size_t at = 0; at < length; at++)
        *number = *number * 10 + (text[at] - '0');
    return text + length;
}

/* What follows the dot at the start of a text: "" at the end, and otherwise NULL. */
static const char *after_dot(const char *text)
{
    if (text && text[0] == '.')
        return text[1] ? text + 1 : NULL;
    return text && !text[0] ? text : NULL;
}

static const char *after_sid(const char *path, const dio_subject *subject)
{
    int64_t sid = 0;
    const char *rest = after_colon(path, subject->owner_type);
    rest = rest ? after_number(rest, &sid) : NULL;
    return sid == subject->owner_sid ? after_dot(rest) : NULL;
}

/* As after(), for a subject's owner. "[N]" may follow a name, to pick the Nth that has it. */
static const char *after_owner(search *self, const dio_subject *subject)
{
    const char *path = self->path;
    if (!subject->name)
        return after_sid(path, subject);
    if (subject->incoming && (path = dio_path_without_incoming(path)) == self->path)
        return NULL;
    if (!begins_with_name(path, subject->name))
        return NULL;
    const size_t length = strlen(subject->name);
    self->owners += self->owners == 0 || !dio_subject_same_owner(subject, &self->last);
    self->last = *subject;
    if (path[length] != '[')
        return after(path, subject->name);
    char place[32];
    snprintf(place, sizeof place, "[%lld]", (long long)self->owners);
    return after(path + length, place);
}

static bool is_component(const dio_subject *subject)
{
    return subject->kind == DIO_SUBJECT_COMPONENT ||
           (subject->kind == DIO_SUBJECT_OTHER && dio_object_entity(subject->data));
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
    dio_path_add_owner(&choice, subject, 1);
    if (self->several_owners)
        dio_buffer_printf(&choice, "[%lld]", (long long)self->owners);
    if (is_component(subject))
        dio_buffer_printf(&choice, ".%s", subject->type_name);
    dio_buffer_printf(&choice, ".%s", rest);
    list(&self->advice->choices, " or ", choice.bytes);
    dio_buffer_free(&choice);
}

/* As after(), for an array's name and "[N]". */
static const char *after_element(const char *path, const dio_field *array, int64_t *index)
{
    const size_t length = strlen(array->name);
    if (array->count == 0 || strncmp(path, array->name, length) != 0 || path[length] != '[')
        return NULL;
    const char *rest = after_number(path + length + 1, index);
    return rest && *rest == ']' && (uint64_t)*index < array->count ? after_dot(rest + 1) : NULL;
}

/* Reads the field, or a vector's x or y, if that is all that is left of the path. */
static bool match_part(search *self, const dio_field *field, const void *data, const char *part)
{
    const bool vector = dio_field_is_vector(field);
    if (part && vector && !part[0])
        raise_to(self, DIO_PATH_VECTOR);
    if (!part || (vector ? strcmp(part, "x") != 0 && strcmp(part, "y") != 0 : part[0] != '\0'))
        return false;
    self->target.scalar = dio_scalar_read(field, data, *part == 'y');
    self->target.hashed = field->count > 0;
    return true;
}

/* A game may list an element as a field of its own too, which then comes first. */
static const dio_field *find_field(search *self, const dio_subject *subject, const char *rest)
{
    for (const dio_field *field = subject->fields; field->name; field++)
        if (match_part(self, field, subject->data, after(rest, field->name)))
            return field;
    for (const dio_field *field = subject->fields; field->name; field++) {
        int64_t index = 0;
        const char *part = after_element(rest, field, &index);
        const dio_field element = dio_field_element(field, part ? (size_t)index : 0);
        if (match_part(self, &element, subject->data, part))
            return field;
    }
    return NULL;
}

static bool match_fields(search *self, const dio_subject *subject, const char *rest)
{
    const dio_field *field = find_field(self, subject, rest);
    if (!field)
        return false;
    if (self->matches++ == 0)
        self->first_match_owner = self->owners;
    self->several_owners |= self->owners != self->first_match_owner;
    self->target.field = field;
    if (self->advice)
        note_choice(self, subject, rest);
    return true;
}

static void offer_fields(advice *help, const dio_subject *subject, const char *rest)
{
    const char *within = after_type(rest, subject);
    dio_buffer name = {0};
    dio_path_add_owner(&name, subject, 1);
    snprintf(help->owner_name, sizeof help->owner_name, "%s", dio_buffer_text(&name));
    help->rest = rest;
    help->field.unknown = within && within[0] ? within : rest;
    for (const dio_field *field = subject->fields; field->name; field++) {
        const bool vector = dio_field_is_vector(field);
        if (field->count > 0 && begins_with_name(help->field.unknown, field->name))
            help->array = field;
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
    return is_component(subject) || (subject->kind == DIO_SUBJECT_SINGLETON &&
                                     strcmp(subject->name, subject->type_name) != 0);
}

static void visit(void *user, const dio_subject *subject)
{
    search *self = user;
    const char *rest = after_owner(self, subject);
    if (!rest)
        return;
    const char *within = after_type(rest, subject);
    const size_t matches = self->matches;
    raise_to(self, can_gain_fields(subject) ? DIO_PATH_NO_PART : DIO_PATH_NO_FIELD);
    if (!rest[0] || (within && !within[0]))
        raise_to(self, DIO_PATH_WHOLE);
    if (!match_fields(self, subject, rest) && within)
        match_fields(self, subject, within);
    /* A trace spells the fields of the component that an entity is called by without its type. */
    if (!subject->name && !dio_path_has_type(subject) && self->matches > matches) {
        self->exact = self->target;
        self->has_exact = true;
    }
    if (self->advice)
        offer_fields(self->advice, subject, rest);
}

static bool is_asked_for(void *user, const dio_type *type, int64_t count)
{
    (void)count;
    return after_colon(((const search *)user)->path, type) != NULL;
}

static dio_path_result conclude(search *self, dio_path_target *target)
{
    *target = self->has_exact ? self->exact : self->target;
    if (self->matches > 0)
        self->result = self->matches == 1 || self->has_exact ? DIO_PATH_FOUND : DIO_PATH_AMBIGUOUS;
    return self->result;
}

static dio_path_result run_search(dio_app *app, search *self, dio_path_target *target)
{
    if (strchr(self->path, ':'))
        dio_app_visit_all(app, is_asked_for, visit, self);
    else
        dio_app_visit_named(app, visit, self);
    return conclude(self, target);
}

dio_path_result dio_path_lookup(dio_app *app, const char *path, dio_path_target *target)
{
    return run_search(app, &(search){.path = path}, target);
}

dio_path_result dio_path_lookup_among(const dio_subject *subjects, size_t count, const char *path,
                                      dio_path_target *target)
{
    search self = {.path = path};
    for (size_t index = 0; index < count; index++)
        visit(&self, &subjects[index]);
    return conclude(&self, target);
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
        dio_buffer_printf(text, "; the array goes from %s[0] to %s[%zu]", help->array->name,
                          help->array->name, help->array->count - 1);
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
    dio_path_target target;
    const dio_path_result result = run_search(app, &first, &target);
    advice help = {0};
    run_search(app,
               &(search){.path = path, .advice = &help, .several_owners = first.several_owners},
               &target);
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
