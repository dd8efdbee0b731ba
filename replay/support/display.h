/* What the user's terminal can show, as far as the environment tells. */
#ifndef DIO_REPLAY_SUPPORT_DISPLAY_H
#define DIO_REPLAY_SUPPORT_DISPLAY_H

#include <diorama/cells.h>

/* The best depth for a terminal with that many colours, after NO_COLOR and COLORTERM. */
dio_depth dio_display_depth(int32_t colors, bool takes_rgb);
/* Sets LC_CTYPE from the environment, and returns whether it is UTF-8. */
bool dio_display_adopt_locale(void);

/* Without terminfo, by the name in TERM. DIO_DEPTH_NONE unless standard output is a terminal. */
dio_depth dio_stdout_depth(void);
/* Whether standard output is a terminal, in a locale that is not UTF-8. */
bool dio_stdout_is_ascii_only(void);

#endif
