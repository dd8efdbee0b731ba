/* Finding a file among those that are built into the program. */
#ifndef DIO_ASSET_EMBEDDED_H
#define DIO_ASSET_EMBEDDED_H

#include <diorama/embedded.h>

/* The file for a name that a game gave, or NULL. The folder that was embedded may be the game's
 * asset folder, which may be NULL; or lie above it; or be the first part of the name. */
const dio_embedded_file *dio_embedded_find(const dio_embedded_folder *folder,
                                           const char *asset_folder, const char *name);

#endif
