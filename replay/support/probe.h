/* Asking a terminal whether it can show images, and how. The last question of each round is one
 * that every terminal answers, so a reply that is missing by then will not come. */
#ifndef DIO_REPLAY_SUPPORT_PROBE_H
#define DIO_REPLAY_SUPPORT_PROBE_H

#include "replay/support/buffer.h"

#include <diorama/cells.h>

typedef enum dio_probe_stage {
    DIO_PROBE_UNASKED,
    DIO_PROBE_PROTOCOLS,
    DIO_PROBE_SIXEL_LIMITS,
    DIO_PROBE_DONE
} dio_probe_stage;

/* Starts zeroed. */
typedef struct dio_probe {
    dio_probe_stage stage;
    dio_image_support images;
    int32_t cell_width, cell_height; /* in pixels; 0 if it has not said */
    bool pixel_mouse;                /* it has mode 1016 */
} dio_probe;

/* Adds the first questions; none where the environment shows that they would do harm. */
void dio_probe_start(dio_probe *probe, dio_buffer *questions);
/* Whether it has asked, and lacks some of the replies. */
bool dio_probe_is_waiting(const dio_probe *probe);
/* Takes a reply, without its first ESC or a string's terminator, and may add further questions. */
void dio_probe_take(dio_probe *probe, const char *reply, dio_buffer *questions);
/* Gives a descriptor what was found, if all replies have come and the mode is `pixels`. Unless its
 * depth was chosen, an image brings 24-bit colour with it, so that text can match the picture. */
void dio_probe_describe(const dio_probe *probe, dio_cells_desc *desc, bool depth_chosen);

/* For printing in the mode `pixels`: asks the terminal on standard output, if it is one, waits a
 * second at most, and changes the descriptor to suit it. */
void dio_probe_stdout(dio_cells_desc *desc, bool depth_chosen);

#endif
