/* Clips from lists of frames and from an Aseprite file's tags, and pivots from its slices. */
#include "tests/import/ase.h"
#include "tests/import/stage.h"

/* Four frames of a red pixel and a gap. The second lasts 0.2 seconds, and the others 0.1. */
static ase walker(void)
{
    ase a = ase_begin(2, 1, 32);
    a.file.bytes[18] = 100;
    a.file.bytes[19] = 0;
    ase_add_layer(&a, (ase_layer){0});
    ase_add_cel(&a, (ase_cel){0}, BYTES(ASE_R));
    for (int frame = 1; frame < 4; frame++) {
        ase_frame(&a, frame == 1 ? 200 : 0);
        ase_add_link(&a, 0, 0, 0);
    }
    return a;
}

static dio_sprite *show(stage *s, const ase *a, dio_sprite_desc desc)
{
    fixture_write("a.ase", a->file.bytes, a->file.size);
    desc.name = "walker";
    desc.file = "a.ase";
    stage_start(s, 6, 1);
    if (dio_sprite_define(s->scene, &desc) != DIO_OK)
        return NULL;
    dio_entity *entity =
        dio_entity_new(dio_scene_container(s->scene), DIO_TYPES(dio_transform_type()));
    dio_entity_set_position(entity, dio_xy(3, 0));
    dio_layer_add(dio_layer_new(s->scene, &(dio_layer_desc){.name = "actors"}), entity);
    return dio_sprite_attach(entity, "walker");
}

/* The frame in each of ten tenths of a second, until it has stopped. */
static const char *played(stage *s, dio_sprite *sprite, const char *clip)
{
    static char frames[11];
    dio_sprite_play(sprite, clip);
    int count = 0;
    for (; count < 10 && dio_sprite_playing(sprite); fixture_step(&s->f, 1))
        frames[count++] = (char)('0' + dio_sprite_frame(sprite));
    frames[count] = '\0';
    return frames;
}

TEST(tags_are_clips_with_their_direction_repeats_and_durations)
{
    ase a = walker();
    ase_add_tag(&a, "forward", 1, 2, 0, 0);
    ase_add_tag(&a, "forward", 0, 0, 0, 0);
    ase_add_tag(&a, "reverse", 1, 9, 1, 0);
    ase_add_tag(&a, "bounce", 0, 2, 2, 0);
    ase_add_tag(&a, "rebound", 0, 2, 3, 0);
    ase_add_tag(&a, "twice", 2, 3, 0, 2);
    ase_add_tag(&a, "thrice", 1, 3, 3, 3);
    ase_add_tag(&a, "gone", 4, 5, 0, 0);
    stage s;
    dio_sprite *sprite = show(&s, &a, (dio_sprite_desc){0});
    CHECK_TEXT(played(&s, sprite, "all"), "0112301123");
    CHECK_TEXT(played(&s, sprite, "forward"), "1121121121");
    CHECK_TEXT(played(&s, sprite, "reverse"), "3211321132");
    CHECK_TEXT(played(&s, sprite, "bounce"), "0112110112");
    CHECK_TEXT(played(&s, sprite, "rebound"), "2110112110");
    CHECK_TEXT(played(&s, sprite, "twice"), "2323");
    CHECK_TEXT(played(&s, sprite, "thrice"), "321123211");
    dio_sprite_play(sprite, "gone");
    CHECK_MISUSE(&s.f, "has no clip \"gone\"");
    FIXTURE_END(&s.f);
}

TEST(a_games_clips_adjust_or_replace_tags_and_may_list_any_frames)
{
    ase a = walker();
    ase_add_tag(&a, "die", 1, 3, 0, 0);
    ase_add_tag(&a, "run", 0, 1, 0, 0);
    ase_add_tag(&a, "jump", 0, 1, 0, 0);
    const dio_clip clips[] = {{.name = "die", .mode = DIO_CLIP_ONCE},
                              {.name = "run", .seconds = 0.3f},
                              {.name = "jump", .first = 2, .count = 2},
                              {.name = "odd", .frames = (const int32_t[]){3, 1, 3, 0}, .count = 4},
                              {0}};
    stage s;
    dio_sprite *sprite = show(&s, &a, (dio_sprite_desc){.clips = clips});
    CHECK_TEXT(played(&s, sprite, "die"), "1123");
    CHECK_TEXT(played(&s, sprite, "run"), "0001110001");
    CHECK_TEXT(played(&s, sprite, "jump"), "2323232323");
    CHECK_TEXT(played(&s, sprite, "odd"), "3113031130");
    FIXTURE_END(&s.f);

    /* Frames that the game cuts itself have nothing of the file's. */
    sprite = show(&s, &a, (dio_sprite_desc){.frame_width = 1, .clips = clips + 3});
    CHECK_TEXT(played(&s, sprite, "odd"), "3130313031");
    dio_sprite_play(sprite, "die");
    CHECK_MISUSE(&s.f, "has no clip \"die\"");
    FIXTURE_END(&s.f);
}

TEST(a_list_of_frames_is_checked)
{
    const int32_t frames[] = {0, 4};
    const struct {
        dio_clip clips[2];
        const char *fault;
    } cases[] = {{{{"a", .frames = frames, .count = 2}}, "frames that the sprite does not have"},
                 {{{"a", .frames = frames}}, "needs a count"},
                 {{{"a", .frames = frames, .first = 1, .count = 1}}, "no first frame"},
                 {{{"all", .durations = (const float[]){1}}}, "needs frames of its own"}};
    const ase a = walker();
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        stage s;
        CHECK(!show(&s, &a, (dio_sprite_desc){.clips = cases[i].clips}));
        CHECK_MISUSE(&s.f, cases[i].fault);
        FIXTURE_END(&s.f);
    }
}

TEST(the_first_slice_with_a_pivot_gives_each_frame_its_own)
{
    ase a = walker();
    ase_chunk(&a, 0x2022, "440s44444", 1, 0, 4, "box", 0, 0, 0, 1, 1);
    /* With a centre. Frame 1 has the pivot 2, frame 2 hides the slice, and frame 3 has -1. */
    ase_chunk(&a, 0x2022,
              "440s"
              "44444044"
              "44444044"
              "44444044",
              3, 3, 4, "feet", 1, 1, 0, 1, 1, 16, 1, 0, 2, 0, 0, 0, 0, 16, 0, 0, 3, -2, 0, 1, 1, 16,
              1, 0);
    ase_chunk(&a, 0x2022, "440s4444444", 1, 2, 4, "hand", 0, 0, 0, 1, 1, 0, 0);
    stage s;
    dio_sprite *sprite = show(&s, &a, (dio_sprite_desc){0});
    static const char *const pictures[] = {".R....", ".R....", ".R....", "....R."};
    for (int frame = 0; frame < 4; frame++) {
        dio_sprite_set_frame(sprite, frame);
        CHECK_TEXT(stage_picture(&s), pictures[frame]);
    }
    dio_sprite_style(sprite)->flip_x = true;
    CHECK_TEXT(stage_picture(&s), ".R....");
    FIXTURE_END(&s.f);
    dio_sprite_set_frame(show(&s, &a, (dio_sprite_desc){.pivot = {1, 0}}), 3);
    CHECK_TEXT(stage_picture(&s), "..R...");
    FIXTURE_END(&s.f);
}

TEST(a_sprite_from_a_file_survives_a_want_of_memory_anywhere)
{
    ase a = ase_begin(1, 1, 8);
    a.file.bytes[14] = 3;
    ase_chunk(&a, 0x0004, "211b", 1, 0, 1, BYTES("\1\1\1"));
    ase_add_tileset(&a, 1, 2, BYTES("\0\0"));
    ase_add_layer(&a, (ase_layer){.kind = ASE_GROUP});
    ase_add_layer(&a, (ase_layer){.kind = ASE_TILES, .level = 1});
    ase_add_cel(&a, (ase_cel){.layer = 1, .tiles = true}, BYTES("\1\0\0\0"));
    ase_add_tag(&a, "idle", 0, 0, 0, 0);
    ase_chunk(&a, 0x2022, "440s4444444", 1, 2, 4, "feet", 0, 0, 0, 1, 1, 0, 0);
    fixture_write("a.ase", a.file.bytes, a.file.size);
    dio_status status = DIO_ERR_MEMORY;
    for (long spared = 0; status == DIO_ERR_MEMORY && CHECK(spared < 100); spared++) {
        stage s;
        stage_start(&s, 1, 1);
        s.f.fail_at = s.f.allocations + spared + 1;
        status = dio_sprite_define(s.scene, &(dio_sprite_desc){.name = "a", .file = "a.ase"});
        CHECK_INT(dio_app_census(s.app).textures, s.f.allocations < s.f.fail_at);
        FIXTURE_END(&s.f);
    }
    CHECK_INT(status, DIO_OK);
}
