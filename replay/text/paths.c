#include "replay/text/paths.h"

#include "replay/text/number.h"
#include "replay/text/table.h"

#include <string.h>

static void add_index(dio_buffer *path, int64_t index)
{
    dio_buffer_add_char(path, '[');
    dio_buffer_add_integer(path, index);
    dio_buffer_add_char(path, ']');
}

const char *dio_path_without_incoming(const char *path)
{
    const size_t length = strlen(DIO_PATH_INCOMING);
    return strncmp(path, DIO_PATH_INCOMING, length) == 0 ? path + length : path;
}

void dio_path_add_owner(dio_buffer *path, const dio_subject *subject, int64_t place)
{
    if (!subject->name) {
        dio_buffer_add_text(path, subject->owner_type->name);
        dio_buffer_add_char(path, ':');
        dio_buffer_add_integer(path, subject->owner_sid);
        return;
    }
    dio_buffer_add_text(path, subject->incoming ? DIO_PATH_INCOMING : "");
    dio_buffer_add_text(path, subject->name);
    if (place > 1)
        add_index(path, place);
}

bool dio_path_has_type(const dio_subject *subject)
{
    return subject->name ? subject->kind == DIO_SUBJECT_COMPONENT
                         : subject->type != subject->owner_type;
}

void dio_path_add_field(dio_buffer *path, const dio_field *field, size_t index, size_t part)
{
    dio_buffer_add_char(path, '.');
    dio_buffer_add_text(path, field->name);
    if (field->count > 0)
        add_index(path, (int64_t)index);
    if (field->kind == DIO_FIELD_VEC2)
        dio_buffer_add(path, part == 0 ? ".x" : ".y", 2);
}

typedef struct listing {
    int64_t most;
    dio_path_fn *visit;
    void *user;
    dio_table places; /* how many owners have had each name */
    dio_subject last;
    dio_buffer path;
} listing;

static bool is_few(void *user, const dio_type *type, int64_t count)
{
    (void)type;
    return count <= ((const listing *)user)->most;
}

static void list_field(listing *self, dio_path_value value)
{
    const dio_field *field = value.field;
    if (field->count > DIO_MOST_ELEMENTS) {
        dio_buffer_cut(&self->path, value.subject_length);
        dio_buffer_printf(&self->path, ".%s", field->name);
        value.path = self->path.bytes;
        value.scalar = dio_scalar_read(field, value.subject->data, 0);
        self->visit(self->user, &value);
        return;
    }
    for (size_t index = 0; index == 0 || index < field->count; index++) {
        const dio_field element = dio_field_element(field, index);
        for (size_t part = 0; part <= dio_field_is_vector(&element); part++) {
            dio_buffer_cut(&self->path, value.subject_length);
            dio_path_add_field(&self->path, field, index, part);
            value.path = self->path.bytes;
            value.scalar = dio_scalar_read(&element, value.subject->data, part);
            self->visit(self->user, &value);
        }
    }
}

static void list_subject(void *user, const dio_subject *subject)
{
    listing *self = user;
    dio_buffer *path = &self->path;
    dio_buffer_cut(path, 0);
    dio_path_add_owner(path, subject, 1);
    if (subject->name) {
        dio_entry *place = dio_table_enter(&self->places, dio_buffer_text(path));
        place->number += place->number == 0 || !dio_subject_same_owner(subject, &self->last);
        self->last = *subject;
        if (place->number > 1)
            add_index(path, place->number);
    }
    dio_path_value value = {.owner_length = path->length, .subject = subject};
    if (dio_path_has_type(subject)) {
        dio_buffer_add_char(path, '.');
        dio_buffer_add_text(path, subject->type_name);
    }
    value.subject_length = path->length;
    for (value.field = subject->fields; value.field->name; value.field++)
        list_field(self, value);
}

void dio_paths_list(dio_app *app, int64_t most, dio_path_fn *visit, void *user)
{
    listing self = {.most = most, .visit = visit, .user = user};
    dio_app_visit_all(app, is_few, list_subject, &self);
    dio_table_free(&self.places);
    dio_buffer_free(&self.path);
}
