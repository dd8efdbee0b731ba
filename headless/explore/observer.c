#include "headless/explore/observer.h"

#include "headless/explore/key_map.h"
#include "headless/explore/readings.h"
#include "replay/script/path.h"
#include "replay/support/heap.h"

#include <math.h>
#include <string.h>

enum {
    MOST_ALIKE = 256,   /* objects of one type or name; a type with more is only counted */
    MOST_ELEMENTS = 32, /* of an array whose elements are each a variable */
    MOST_EVENTS = 8,    /* changed elements that are reported, in a larger array in one step */
    BLOCK = 16,         /* elements that are compared at once */
    KINDS = 512,
    KEY_OF_STACK = 1,
    KEY_OF_NAMES,
    KEY_OF_SCENE,
    KEY_OF_COUNT,
    KEY_OF_ELEMENTS
};

/* How many subjects of one owner's name and one type this look has met. */
typedef struct kind {
    uint64_t key;
    uint32_t look, count;
    bool wanted; /* for the entry of a type itself */
} kind;

/* What a reading is of, should the search need to be told. */
typedef struct origin {
    const char *owner, *component, *suffix;
    const dio_field *field;
    size_t ordinal, element;
    dio_description description;
} origin;

struct dio_observer {
    const dio_extra_paths *watched;
    dio_readings readings;
    dio_buffer *records;
    dio_buffer events;  /* the records of changed elements, which must follow a reset */
    dio_buffer scratch; /* a description */
    char *arrays;       /* the large ones as the last look found them, each after its hash */
    size_t arrays_size, arrays_capacity;
    bool survey, has_incoming;
    dio_subject last;
    bool begins_owner;
    uint64_t stack, names;
    uint32_t look, kind_count;
    kind kinds[KINDS];
};

dio_observer *dio_observer_new(const dio_extra_paths *watched)
{
    dio_observer *self = dio_heap_new(1, sizeof *self);
    self->watched = watched;
    return self;
}

uint64_t *dio_observer_table(dio_observer *observer, size_t count)
{
    return dio_readings_table(&observer->readings, count);
}

static uint64_t hash_text(const char *text)
{
    return text ? dio_text_hash(text, strlen(text)) : 0;
}

static uint64_t make_key(uint64_t one, uint64_t other)
{
    return dio_key_join(one, other) & ~(uint64_t)DIO_KEY_SPARE;
}

/* As much of a hash as a double holds exactly. */
static double from_hash(uint64_t hash)
{
    return (double)(hash >> 12);
}

/* Descriptions. */

static void add_field_name(dio_buffer *text, const origin *of, bool with_element)
{
    if (of->component)
        dio_buffer_printf(text, "%s.", of->component);
    dio_buffer_add_text(text, of->field ? of->field->name : "");
    if (with_element && of->field && of->field->count > 0 && of->field->count <= MOST_ELEMENTS)
        dio_buffer_printf(text, "[%zu]", of->element);
    dio_buffer_add_text(text, of->suffix ? of->suffix : "");
    dio_buffer_add_char(text, '\0');
}

static void describe(dio_observer *self, uint64_t key, const origin *of)
{
    static const char *const truths[] = {"false", "true", NULL};
    dio_buffer *text = &self->scratch;
    dio_buffer_cut(text, 0);
    dio_buffer_add(text, (const char *)&of->description, sizeof of->description);
    dio_buffer_add_text(text, of->owner ? of->owner : "");
    if (of->description.source == DIO_SOURCE_UNNAMED)
        dio_buffer_add_text(text, ":*");
    else if (of->ordinal > 0)
        dio_buffer_printf(text, "[%zu]", of->ordinal + 1);
    dio_buffer_add_char(text, '\0');
    const bool is_path = of->description.source >= DIO_SOURCE_GUIDE;
    add_field_name(text, is_path ? &(origin){0} : of, true);
    add_field_name(text, is_path ? &(origin){0} : of, false);
    if (of->description.kind == DIO_VARIABLE_ENUM)
        for (const char *const *name = of->field->enum_names ? of->field->enum_names : truths;
             *name; name++)
            dio_buffer_add(text, *name, strlen(*name) + 1);
    do
        dio_buffer_add_char(text, '\0');
    while (text->length % sizeof(dio_observation) != 0);
    dio_records_add(self->records, DIO_RECORD_DESCRIPTION,
                    (dio_observation){key, {.number = text->length / sizeof(dio_observation)}});
    dio_buffer_add(self->records, text->bytes, text->length);
}

static void add(dio_observer *self, uint64_t key, uint64_t salt, double value, const origin *of)
{
    const bool hashed = self->watched->guide_count > 0 ? of->description.source == DIO_SOURCE_GUIDE
                                                       : of->description.source != DIO_SOURCE_GOAL;
    const dio_reading reading = {
        .key = key, .salt = hashed ? salt : 0, .value = value, .begins_owner = self->begins_owner};
    self->begins_owner = false;
    if (dio_readings_add(&self->readings, reading))
        describe(self, key, of);
}

/* A variable that is no field. */
static void add_other(dio_observer *self, uint64_t key, double value, dio_variable_kind what,
                      const char *owner)
{
    self->begins_owner = true;
    add(self, key, key, value, &(origin){.owner = owner, .description = {key, .kind = what}});
}

/* Fields. */

static double as_number(const dio_value *value, dio_variable_kind *what)
{
    *what = DIO_VARIABLE_WHOLE;
    switch (value->kind) {
    case DIO_FIELD_INT:
        return (double)value->integer;
    case DIO_FIELD_UINT:
        return (double)value->natural;
    case DIO_FIELD_FLOAT:
        *what = DIO_VARIABLE_REAL;
        return value->real;
    case DIO_FIELD_BOOL:
    case DIO_FIELD_ENUM:
        *what = DIO_VARIABLE_ENUM;
        return (double)value->integer;
    default:
        *what = DIO_VARIABLE_HASH;
        return from_hash(dio_text_hash(value->text, value->length));
    }
}

static uint64_t hash_bytes(const char *bytes, size_t size)
{
    uint64_t hash = 0;
    uint64_t word = 0;
    for (; size >= sizeof word; size -= sizeof word, bytes += sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = ((hash << 23 | hash >> 41) ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    }
    return dio_key_join(hash, dio_text_hash(bytes, size));
}

static dio_observation observe_element(uint64_t key, size_t index, const char *bytes, size_t size)
{
    return (dio_observation){key,
                             {.value = from_hash(dio_key_join(index, dio_text_hash(bytes, size)))}};
}

static void find_changed_elements(dio_observer *self, uint64_t key, const dio_field *field,
                                  const char *old, const char *now)
{
    const size_t size = field->size;
    const size_t start = self->events.length;
    for (size_t index = 0, events = 0; index < field->count; index++) {
        const size_t at = index * size;
        if (index % BLOCK == 0 && index + BLOCK <= field->count &&
            memcmp(old + at, now + at, BLOCK * size) == 0) {
            index += BLOCK - 1;
        } else if (memcmp(old + at, now + at, size) != 0) {
            /* So many at once are a new level or a new view, of which the hash tells. */
            if (++events > MOST_EVENTS) {
                dio_buffer_cut(&self->events, start);
                return;
            }
            dio_records_add(&self->events, DIO_RECORD_REPLACED,
                            observe_element(key, index, old + at, size));
            dio_records_add(&self->events, DIO_RECORD_CHANGE,
                            observe_element(key, index, now + at, size));
        }
    }
}

static void read_large_array(dio_observer *self, uint64_t key, uint64_t salt, const void *data,
                             origin *of)
{
    const dio_field *field = of->field;
    of->description.kind = DIO_VARIABLE_HASH;
    if (field->kind == DIO_FIELD_STRING_POINTER || field->kind == DIO_FIELD_STRING) {
        add(self, key, salt, from_hash(dio_field_read(field, data).natural), of);
        return;
    }
    const uint64_t elements = make_key(key, KEY_OF_ELEMENTS);
    origin of_elements = *of;
    of_elements.description.kind = DIO_VARIABLE_ELEMENT;
    of_elements.description.family = make_key(of->description.family, KEY_OF_ELEMENTS);
    add(self, elements, 0, 0, &of_elements);
    of->description.previous = elements;

    const char *now = (const char *)data + field->offset;
    const size_t size = field->size * field->count;
    uint64_t hash = 0;
    const size_t start = self->arrays_size;
    self->arrays_size += sizeof hash + size;
    self->arrays = dio_heap_reserve(self->arrays, &self->arrays_capacity, self->arrays_size, 1);
    char *old = self->arrays + start + sizeof hash;
    if (self->readings.moved || memcmp(old, now, size) != 0) {
        if (!self->readings.moved)
            find_changed_elements(self, elements, field, old, now);
        hash = hash_bytes(now, size);
        memcpy(old - sizeof hash, &hash, sizeof hash);
        memcpy(old, now, size);
    }
    memcpy(&hash, old - sizeof hash, sizeof hash);
    add(self, key, salt, from_hash(hash), of);
}

/* `type` is the key of the subject's owner and type, and `subject` that with its ordinal. */
static void read_fields(dio_observer *self, const dio_subject *visited, uint64_t type,
                        uint64_t subject, origin *of)
{
    const uint64_t salted = visited->name ? subject : type;
    const uint64_t stride = UINT64_C(0x9e3779b97f4a7c18);
    uint64_t place = 0;
    uint64_t previous = 0;
    for (const dio_field *field = visited->fields; field->name; field++) {
        const bool is_vector = field->kind == DIO_FIELD_VEC2;
        const uint64_t family = salted + place + stride;
        const bool alike = field > visited->fields && field[-1].kind == field->kind;
        of->field = field;
        of->suffix = NULL;
        of->description.family = family;
        of->description.previous = 0;
        if (field->count > MOST_ELEMENTS) {
            place += stride;
            read_large_array(self, subject + place, salted + place, visited->data, of);
            previous = 0;
            continue;
        }
        previous = alike && !is_vector && field->count == 0 ? previous : 0;
        for (of->element = 0; of->element == 0 || of->element < field->count; of->element++) {
            const dio_field element = dio_field_element(field, of->element);
            const dio_value value = dio_field_read(&element, visited->data);
            for (size_t part = 0; part <= is_vector; part++) {
                double number = (double)(part ? value.vector.y : value.vector.x);
                of->description.kind = DIO_VARIABLE_REAL;
                if (is_vector)
                    of->suffix = part ? ".y" : ".x";
                else
                    number = as_number(&value, &of->description.kind);
                place += stride;
                of->description.family = family + part;
                of->description.previous = previous;
                add(self, subject + place, salted + place, number, of);
                previous = (is_vector ? part == 0 : field->count == 0) ? subject + place : 0;
            }
        }
    }
}

/* Subjects. */

/* NULL once there are too many kinds. */
static kind *find_kind(dio_observer *self, uint64_t key)
{
    for (size_t at = (size_t)(key >> 32);; at++) {
        kind *found = &self->kinds[at % KINDS];
        if (found->look == self->look && found->key == key)
            return found;
        if (found->look == self->look)
            continue;
        if (self->kind_count == KINDS / 4 * 3)
            return NULL;
        self->kind_count++;
        *found = (kind){.key = key, .look = self->look};
        return found;
    }
}

static bool wants_type(void *user, const dio_type *type, int64_t count)
{
    dio_observer *self = user;
    const uint64_t key = make_key(hash_text(type->name), KEY_OF_COUNT);
    kind *entry = find_kind(self, key);
    /* During a transition, a count would be of two scenes. */
    if (entry && !self->has_incoming && entry->count++ == 0) {
        /* The number of transforms or sprites only repeats that of the game's own things. */
        add_other(self, key, type->tid >= DIO_TID_USER ? (double)count : 0, DIO_VARIABLE_COUNT,
                  type->name);
        const uint8_t flags = self->readings.items[self->readings.count - 1].flags;
        entry->wanted = count <= MOST_ALIKE && (self->survey || !(flags & DIO_KEY_UNVISITED));
    }
    return entry && entry->wanted;
}

static void read_subject(void *user, const dio_subject *subject)
{
    dio_observer *self = user;
    if (subject->incoming && subject->kind == DIO_SUBJECT_SCENE) {
        self->stack = dio_key_join(self->stack, 0);
        self->has_incoming = true;
    }
    if (subject->incoming || subject->cosmetic || (!subject->name && !subject->owner_type))
        return;
    const bool is_scene = subject->kind == DIO_SUBJECT_SCENE;
    const bool is_new = !self->last.fields || !dio_subject_same_owner(subject, &self->last);
    origin of = {.owner = subject->name ? subject->name : subject->owner_type->name};
    const uint64_t owner = hash_text(of.owner);
    self->last = *subject;
    self->begins_owner |= is_new;
    if (is_scene) {
        self->stack = dio_key_join(self->stack, owner);
        add_other(self, make_key(owner, KEY_OF_SCENE), 1, DIO_VARIABLE_SCENE, of.owner);
    } else if (subject->name && is_new) {
        self->names += dio_key_join(owner, 0);
    }
    if (!subject->fields->name)
        return;
    if (!subject->name) {
        of.description.source = DIO_SOURCE_UNNAMED;
        of.description.count = make_key(owner, KEY_OF_COUNT);
        const kind *counted = find_kind(self, of.description.count);
        if (!counted || !counted->wanted)
            return;
    }
    const uint64_t type = make_key(owner + subject->kind, hash_text(subject->type_name));
    kind *alike = find_kind(self, type);
    if (!alike || alike->count == MOST_ALIKE)
        return;
    of.ordinal = alike->count++;
    if (subject->name ? subject->kind == DIO_SUBJECT_COMPONENT
                      : subject->type != subject->owner_type)
        of.component = subject->type_name;
    read_fields(self, subject, type, make_key(type, of.ordinal), &of);
}

static void read_path(dio_observer *self, dio_app *app, dio_guide guide, dio_variable_source source)
{
    dio_path_target target;
    if (dio_path_lookup(app, guide.path, &target) != DIO_PATH_FOUND)
        return;
    const uint64_t key = make_key(hash_text(guide.path), source);
    origin of = {.owner = guide.path,
                 .field = target.field,
                 .description = {.family = key, .step = guide.step, .source = source}};
    double value = as_number(&target.scalar.value, &of.description.kind);
    if (target.hashed) {
        of.description.kind = DIO_VARIABLE_HASH;
        value = from_hash(target.scalar.value.natural);
    } else if (guide.step > 0 && of.description.kind != DIO_VARIABLE_HASH) {
        value = floor(value / guide.step) * guide.step;
    }
    self->begins_owner = true;
    add(self, key, key, value, &of);
}

void dio_observer_look(dio_observer *observer, dio_app *app, bool survey, dio_buffer *records)
{
    const dio_extra_paths *watched = observer->watched;
    observer->records = records;
    /* What was muted has yet to be reported. */
    observer->readings.count = survey && !observer->survey ? 0 : observer->readings.count;
    observer->survey = survey;
    observer->has_incoming = false;
    observer->look++;
    observer->kind_count = 0;
    observer->arrays_size = 0;
    observer->stack = observer->names = 0;
    observer->last = (dio_subject){0};
    dio_buffer_cut(&observer->events, 0);
    dio_readings_begin(&observer->readings);

    for (size_t index = 0; index < watched->guide_count; index++)
        read_path(observer, app, watched->guides[index], DIO_SOURCE_GUIDE);
    if (watched->goal)
        read_path(observer, app, (dio_guide){watched->goal, 0}, DIO_SOURCE_GOAL);
    if (survey || watched->guide_count == 0) {
        dio_app_visit_all(app, wants_type, read_subject, observer);
        add_other(observer, make_key(0, KEY_OF_STACK), from_hash(observer->stack),
                  DIO_VARIABLE_STACK, "");
        add_other(observer, make_key(0, KEY_OF_NAMES), from_hash(observer->names),
                  DIO_VARIABLE_NAMES, "");
    }

    dio_observation end = {.key = (uint64_t)dio_app_census(app).objects << DIO_KEY_SPARE_BITS};
    const bool changed = dio_readings_end(&observer->readings, survey, records, &end.number);
    if (observer->events.length > 0)
        dio_buffer_add(records, observer->events.bytes, observer->events.length);
    dio_records_add(records, changed ? DIO_RECORD_STEP : DIO_RECORD_STILL, end);
}
