/* --explore and --solve: the game plays itself, at random or guided by the states that it reaches.
 */
#ifndef DIO_HEADLESS_EXPLORE_EXPLORE_H
#define DIO_HEADLESS_EXPLORE_EXPLORE_H

#include "replay/options/options.h"

dio_exit dio_explore(const dio_options *options);

#endif
