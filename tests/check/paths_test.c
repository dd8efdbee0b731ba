/* Visiting every subject, listing paths, and reading them back. */
#include "replay/script/path.h"
#include "replay/text/paths.h"
#include "replay/trace/ignore.h"
#include "tests/harness/test.h"

#include <diorama/frontend.h>

#include <string.h>

struct foe {
    int hp;
    dio_vec2 trail[2];
};

static const dio_field fields[] = {DIO_FIELD(struct foe, hp, DIO_FIELD_INT),
                                   DIO_FIELD_ARRAY(struct foe, trail, DIO_FIELD_VEC2),
                                   {0}};
static const dio_type foe = {
    .tid = DIO_TID_USER, .name = "foe", .size = sizeof(struct foe), .fields = fields};
static const dio_type glow = {.tid = DIO_TID_USER + 1, .name = "glow", .size = 1, .cosmetic = true};

static dio_app *make_world(void)
{
    static const dio_scene_desc level = {.name = "level"};
    dio_app *app = dio_app_new(&(dio_app_desc){.first_scene = &level});
    dio_app_step(app);
    dio_scene *scene = dio_scene_find_named(app, "level");
    dio_container *container = dio_scene_container(scene);
    const dio_type *place = dio_transform_type();
    dio_entity_set_name(dio_entity_new(container, DIO_TYPES(&glow, &foe)), "level");
    dio_entity_set_position(dio_entity_new(container, DIO_TYPES(&foe, &glow)), dio_xy(7, 8));
    dio_entity_new(container, DIO_TYPES(place, &glow, &foe));
    dio_layer_add(dio_layer_new(scene, &(dio_layer_desc){.name = "dust", .cosmetic = true}),
                  dio_entity_new(container, DIO_TYPES(place)));
    dio_entity_new(container, DIO_TYPES(place));
    ((struct foe *)dio_object_new(app, &foe))->trail[1].y = 5;
    return app;
}

static void add_subject(void *text, const dio_subject *subject)
{
    dio_path_add_owner(text, subject, 1);
    dio_buffer_printf(text, "/%s%s ", subject->type_name, subject->cosmetic ? "*" : "");
}

static bool is_no_foe(void *user, const dio_type *type, int64_t count)
{
    (void)user;
    return type != &foe || count != 4;
}

TEST(every_subject_is_visited_once_with_its_owner_and_whether_it_is_cosmetic)
{
#define NAMED_AND_COSMETIC \
    "level/level level/glow* level/foe glow:2/transform* glow:2/glow* glow:2/foe* " \
    "transform:2/transform* "
    dio_app *app = make_world();
    dio_buffer text = {0};
    dio_app_visit_all(app, NULL, add_subject, &text);
    CHECK_TEXT(text.bytes, NAMED_AND_COSMETIC
               "foe:3/foe foe:1/foe foe:1/glow* foe:1/transform transform:3/transform ");
    dio_buffer_cut(&text, 0);
    dio_app_visit_all(app, is_no_foe, add_subject, &text);
    CHECK_TEXT(text.bytes, NAMED_AND_COSMETIC "foe:1/transform transform:3/transform ");
    dio_buffer_free(&text);
    dio_app_free(app);
}

typedef struct reading {
    dio_app *app;
    dio_buffer text;
} reading;

static void read_back(void *user, const dio_path_value *value)
{
    reading *self = user;
    dio_path_target target;
    CHECK_THAT(dio_path_lookup(self->app, value->path, &target) == DIO_PATH_FOUND, "%s",
               value->path);
    CHECK(dio_scalar_digest(&target.scalar) == dio_scalar_digest(&value->scalar));
    dio_buffer_printf(&self->text, "%s=", value->path);
    dio_scalar_format(&self->text, &value->scalar);
    dio_buffer_add_char(&self->text, ' ');
}

TEST(each_listed_path_reads_back_as_its_value)
{
    reading self = {.app = make_world()};
    dio_paths_list(self.app, INT64_MAX, read_back, &self);
    CHECK_CONTAINS(self.text.bytes, "level[2].foe.hp=0 level[2].foe.trail[0].x=0 ");
    CHECK_CONTAINS(self.text.bytes, " foe:1.transform.x=7 foe:1.transform.y=8 ");
    CHECK_CONTAINS(self.text.bytes, " foe:3.trail[1].y=5 ");
    dio_buffer_cut(&self.text, 0);
    dio_paths_list(self.app, 3, read_back, &self);
    CHECK(!strstr(self.text.bytes, "foe:"));
    dio_buffer_free(&self.text);
    dio_app_free(self.app);
}

static bool ignores(const char *pattern, const char *path)
{
    return dio_ignore_matches(&(dio_ignore){&pattern, 1, &(bool){false}}, path);
}

TEST(a_pattern_matches_whole_words_and_only_its_star_is_special)
{
    CHECK(ignores("a*b*c", "abxbcxc.d"));
    CHECK(ignores("level.tiles[*]", "level.tiles[12].x"));
    CHECK(ignores("**", ""));
    CHECK(!ignores("level.tiles[12]", "level.tiles[1]"));
    CHECK(!ignores("level.tile", "level.tiles[1]"));
    CHECK(!ignores("a?", "ab"));
    CHECK(!ignores("*.x", "a.xy"));
}
