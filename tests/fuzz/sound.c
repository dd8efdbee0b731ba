/* Any bytes as a sound file: screened by their head, loaded, and the first frames mixed. */
#include "sound/sound_file.h"

#include <diorama/frontend.h>

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* libsndfile itself loses these when it refuses a Vorbis header, and gives nothing to close. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the name is LSan's */
const char *__lsan_default_suppressions(void);

const char *__lsan_default_suppressions(void)
{
    return "leak:vorbis_info_init\n";
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    dio_app *app = dio_app_new(&(dio_app_desc){.manual_managers = true});
    if (!app || dio_sound_initialize(app) != DIO_OK)
        abort();
    dio_sound_file_check_head(app, &(dio_asset_bytes){"head", bytes, size, size * 4096 + 1});
    dio_sound sound = {0};
    if (dio_sound_load_memory(app, "file", bytes, size, &sound) == DIO_OK) {
        const double seconds = dio_sound_seconds(app, sound);
        if (seconds <= 0 || seconds > 1800)
            abort();
        /* Room for a long sound is slow to get under ASan, and shows nothing more. */
        if (seconds < 5)
            dio_sound_play_styled(app, sound, &(dio_sound_style){.volume = 1, .loop = true});
        for (int i = 0; i < 2; i++) {
            dio_sample samples[800];
            dio_app_step(app);
            dio_mixer_render(app, samples, 800);
        }
    }
    dio_app_free(app);
    return 0;
}
