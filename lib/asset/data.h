/* Data files. */
#ifndef DIO_ASSET_DATA_H
#define DIO_ASSET_DATA_H

#include <diorama/data.h>

/* Frees the data files that the game has left loaded. */
void dio_data_stop(dio_app *app);

#endif
