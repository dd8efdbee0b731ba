/* --solve and --explore --guided: searching, then verifying, shrinking and saving what is found. */
#ifndef DIO_HEADLESS_EXPLORE_GUIDED_H
#define DIO_HEADLESS_EXPLORE_GUIDED_H

#include "headless/explore/explorer.h"

/* The explorer must be open. */
dio_exit dio_explore_guided(dio_explorer *explorer);

#endif
