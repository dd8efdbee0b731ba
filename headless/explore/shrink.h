/* Making a play that fails as short and as plain as it can be while it still fails. */
#ifndef DIO_HEADLESS_EXPLORE_SHRINK_H
#define DIO_HEADLESS_EXPLORE_SHRINK_H

#include "headless/explore/play.h"

/* Whether a play still fails in the same way. If so, it may cut off what follows the failure. */
typedef bool dio_shrink_test(void *user, dio_random_play *play);

/* The play fails on entry and on return. It makes at most `budget` tests. */
void dio_shrink(dio_random_play *play, dio_shrink_test *test, void *user, int32_t budget);

#endif
