#include "replay/session/config.h"

#include "replay/session/storage_folder.h"
#include "replay/support/heap.h"

#include <string.h>

dio_game_config dio_game_config_from(const dio_options *options)
{
    return (dio_game_config){.desc = options->game,
                             .program = options->program,
                             .viewer = options->viewer,
                             .folder = options->program_folder,
                             .values = options->game_values,
                             .scalar_only = options->scalar_only,
                             .debug = options->debug,
                             .timeout = options->timeout};
}

dio_session_config dio_session_config_from(const dio_options *options)
{
    return (dio_session_config){
        .game = dio_game_config_from(options),
        .has_seed = options->has_seed,
        .seed = options->seed,
        .frames = options->frames,
        .from = options->from,
        .script_path = options->script_count > 0 ? options->scripts[0] : NULL,
        .legacy_keyboard = options->legacy_keyboard,
        .update_snapshots = options->update,
        .files = options->files,
        .undrawn = options->no_draw,
        .state_only = options->state_only,
        .ignored = options->ignored,
        .ignored_count = options->ignored_count,
        .lists_objects = options->objects_from >= 0,
        .objects_from = options->objects_from,
        .picture = options->picture,
        .show = options->show,
    };
}

char *dio_storage_folder_from(const dio_options *options)
{
    if (!dio_options_live(options))
        return NULL;
    if (options->storage)
        return dio_heap_copy(options->storage, strlen(options->storage));
    const char *name = options->game->name;
    return dio_storage_folder_default(name && name[0] ? name : options->program);
}
