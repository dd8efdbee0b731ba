/* struct dio_app: what all parts share, and a pointer to each part's own state. */
#ifndef DIO_BASE_APP_H
#define DIO_BASE_APP_H

#include <diorama/host.h>
#include <diorama/random.h>

enum { DIO_MESSAGE_SIZE = 1024, DIO_MANAGERS = 4 };

typedef struct dio_manager_kind dio_manager_kind;

struct dio_app {
    dio_app_desc desc; /* with the defaults filled in */
    dio_host host;
    dio_random random;
    int64_t frame;        /* the frame being run, or the next */
    uint64_t last_handle; /* one count for every kind of handle, so that none is ever reused */
    bool vector;          /* AVX2 paths may be used */
    bool stepping;
    bool drawing;           /* the scenes' draw hooks are running */
    bool warned_of_drawing; /* from another hook */
    bool skip_drawing;
    bool quit;
    bool starting, freeing;

    const dio_manager_kind *managers[DIO_MANAGERS]; /* in the order of their initialization */
    size_t manager_count;

    /* A manager's pointer is NULL unless it is initialized. */
    struct dio_graphics *graphics;
    struct dio_textures *textures;
    struct dio_sounds *sounds;
    struct dio_input *input;

    /* These last as long as the app. */
    struct dio_queue *queue;
    struct dio_storage *storage;
    struct dio_data_files *data_files; /* NULL until one is loaded */
    struct dio_objects *objects;
    struct dio_container *container;
    struct dio_scene_manager *scenes;
    struct dio_terrain_memory *terrain; /* NULL until sight or a path needs it */

    int64_t texture_count, sound_count;
    uint64_t error_count; /* tells whether a failing hook has explained itself */
    char error[DIO_MESSAGE_SIZE];
};

/* Tells the frontend that something happened. */
static inline void dio_app_report(dio_app *app, const dio_report *report)
{
    if (app->host.report)
        app->host.report(app->host.user, report);
}

#endif
