#include "tests/harness/probe.h"

#include <math.h>
#include <string.h>

typedef enum mood { CALM, CROSS } mood;

typedef struct sample {
    int8_t small;
    uint64_t large;
    bool flag;
    float ratio;
    double precise;
    dio_vec2 at;
    char label[4];
    const char *title;
    mood mood;
    void *unlisted;
} sample;

static const char *const moods[] = {"calm", "cross", NULL};
static const dio_field fields[] = {
    DIO_FIELD(sample, small, DIO_FIELD_INT),
    DIO_FIELD(sample, large, DIO_FIELD_UINT),
    DIO_FIELD(sample, flag, DIO_FIELD_BOOL),
    DIO_FIELD(sample, ratio, DIO_FIELD_FLOAT),
    DIO_FIELD(sample, precise, DIO_FIELD_FLOAT),
    DIO_FIELD(sample, at, DIO_FIELD_VEC2),
    DIO_FIELD(sample, label, DIO_FIELD_STRING),
    DIO_FIELD(sample, title, DIO_FIELD_STRING_POINTER),
    DIO_FIELD(sample, mood, DIO_FIELD_ENUM, moods),
    {0},
};
static const dio_type sample_type = {
    .tid = DIO_TID_USER, .name = "sample", .size = sizeof(sample), .fields = fields};

TEST(every_kind_of_field_reads_back)
{
    sample s = {-5, UINT64_MAX, true, 0.5f, 0.1, {1, 2}, {'f', 'u', 'l', 'l'}, "sir", CROSS, NULL};
    CHECK_INT(dio_field_read(&fields[0], &s).integer, -5);
    CHECK(dio_field_read(&fields[1], &s).natural == UINT64_MAX);
    CHECK_INT(dio_field_read(&fields[2], &s).integer, 1);
    CHECK(dio_field_read(&fields[3], &s).real == 0.5 && dio_field_read(&fields[4], &s).real == 0.1);
    CHECK(dio_field_read(&fields[5], &s).vector.y == 2);
    CHECK_INT(dio_field_read(&fields[6], &s).length, 4);
    CHECK_TEXT(dio_field_read(&fields[7], &s).text, "sir");
    CHECK_TEXT(dio_field_read(&fields[8], &s).text, "cross");
    s.mood = (mood)7;
    CHECK(!dio_field_read(&fields[8], &s).text && dio_field_read(&fields[8], &s).integer == 7);
}

TEST(the_state_hash_sees_every_field_and_no_padding_pointer_or_nan_bits)
{
    fixture f;
    dio_app *app = fixture_start(&f, NULL);
    sample *s = dio_object_new(app, &sample_type);
    char first[] = "same", second[] = "same";
    s->title = first;
    s->ratio = NAN;
    uint64_t hash = dio_app_state_hash(app);
    s->title = second;
    s->ratio = -NAN;
    s->unlisted = s;
    s->label[2] = 'x';
    ((char *)s)[1] = 1;
    CHECK(dio_app_state_hash(app) == hash);

    s->ratio = 0;
    for (const dio_field *field = fields; field->name; field++) {
        hash = dio_app_state_hash(app);
        if (field->kind == DIO_FIELD_STRING_POINTER)
            second[0] = 'n';
        else
            ((char *)s)[field->offset + (field->kind == DIO_FIELD_VEC2 ? 4 : 0)] ^= 1;
        CHECK_THAT(dio_app_state_hash(app) != hash, "%s is not hashed", field->name);
    }
    hash = dio_app_state_hash(app);
    dio_random_bits(dio_app_random(app));
    CHECK(dio_app_state_hash(app) != hash);
    FIXTURE_END(&f);
}

struct odd {
    void *handle;
    char name[sizeof(char *)];
};

TEST(a_wrong_list_of_fields_is_refused)
{
    static const struct {
        dio_field fields[3];
        const char *says;
    } cases[] = {
        {{DIO_FIELD(sample, ratio, DIO_FIELD_INT)}, "bad.ratio is not of the kind"},
        {{DIO_FIELD(sample, large, DIO_FIELD_FLOAT)}, "bad.large is not of the kind"},
        {{DIO_FIELD(sample, title, DIO_FIELD_STRING)}, "list it as DIO_FIELD_STRING_POINTER"},
        {{DIO_FIELD(sample, title, DIO_FIELD_UINT)}, "bad.title is not of the kind"},
        {{DIO_FIELD(struct odd, handle, DIO_FIELD_UINT)},
         "bad.handle is of no kind that can be listed"},
        {{DIO_FIELD(struct odd, name, DIO_FIELD_STRING_POINTER)}, "bad.name is not of the kind"},
        {{DIO_FIELD(sample, mood, DIO_FIELD_ENUM)}, "without its list of names"},
        {{DIO_FIELD(sample, unlisted, DIO_FIELD_UINT)}, "lies outside the struct"},
        {{DIO_FIELD(sample, flag, DIO_FIELD_BOOL), DIO_FIELD(sample, flag, DIO_FIELD_BOOL)},
         "is listed twice"},
    };
    fixture f;
    dio_app *app = fixture_start(&f, NULL);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const dio_type bad = {.tid = 300,
                              .name = "bad",
                              .size = offsetof(sample, unlisted),
                              .fields = cases[i].fields};
        CHECK(!dio_object_new(app, &bad));
        CHECK_MISUSE(&f, cases[i].says);
    }
    CHECK(!dio_scene_new(app, &(dio_scene_desc){.name = "menu", .fields = fields}));
    CHECK_MISUSE(&f, "field menu.small lies outside the struct; is .size set?");
    FIXTURE_END(&f);
}

static void list(void *user, const dio_subject *subject)
{
    (void)user;
    journal_write(subject->name ? subject->name : "-", subject->type_name);
}

TEST(what_has_a_name_is_visited_in_order)
{
    fixture f;
    dio_container *box = dio_scene_container(probe_stage(&f));
    dio_entity_set_name(dio_entity_new(box, DIO_TYPES(dio_transform_type(), &idle_type)), "hero");
    dio_container_push_transient(box, &idle_type, "door", dio_object_new(f.app, &sample_type));
    dio_container_push_singleton(box, &twin_type, dio_object_new(f.app, &idle_type));
    dio_entity_new(box, DIO_TYPES(&sample_type));
    dio_app_visit_named(f.app, list, NULL);
    CHECK_JOURNAL("stage:stage hero:transform hero:idle door:sample twin:idle");
    dio_app_visit_objects(f.app, list, NULL);
    CHECK_JOURNAL("hero:transform door:sample -:sample");
    FIXTURE_END(&f);
}

/* Saved traces hold this hash, so it can never change. */
TEST(the_state_hash_is_the_same_everywhere)
{
    fixture f;
    dio_container *box = dio_scene_container(probe_stage(&f));
    for (int i = 0; i < 300; i++) {
        dio_entity *entity = dio_entity_new(box, DIO_TYPES(&sample_type, dio_transform_type()));
        dio_entity_set_position(entity, dio_xy((float)i, -0.1f));
        *(sample *)dio_entity_get(entity, &sample_type) =
            (sample){-5, i, true, NAN, 0.1, {1, 2}, "ab", "sir", CROSS, NULL};
    }
    const uint64_t hash = dio_app_state_hash(f.app);
    CHECK_THAT(hash == 0xadd74c71ace3a9adu, "the hash is %016llx", (unsigned long long)hash);
    FIXTURE_END(&f);
}

TEST(an_array_is_hashed_element_by_element_and_reads_as_that_hash)
{
    struct board {
        int8_t narrow[3];
        int64_t wide[3];
        dio_vec2 snake[600];
    };
    static const dio_field lists[] = {
        DIO_FIELD_ARRAY(struct board, narrow, DIO_FIELD_INT),
        DIO_FIELD_ARRAY(struct board, wide, DIO_FIELD_INT),
        DIO_FIELD_ARRAY(struct board, snake, DIO_FIELD_VEC2),
        {0},
    };
    static const dio_type type = {DIO_TID_USER, "board", sizeof(struct board), .fields = lists};
    fixture f;
    struct board *board = dio_object_new(fixture_start(&f, NULL), &type);
    REQUIRE(board);
    board->wide[2] = -7;
    board->narrow[2] = -7;
    CHECK(dio_field_read(&lists[0], board).natural == dio_field_read(&lists[1], board).natural);
    const uint64_t hash = dio_app_state_hash(f.app);
    const dio_value snake = dio_field_read(&lists[2], board);
    board->snake[599].y = 1;
    CHECK(dio_app_state_hash(f.app) != hash && snake.kind == DIO_FIELD_UINT);
    CHECK(dio_field_read(&lists[2], board).natural != snake.natural);
    FIXTURE_END(&f);
}
