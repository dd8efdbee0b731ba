/* Writing gzip, in pieces. */
#ifndef DIO_REPLAY_SUPPORT_COMPRESSOR_H
#define DIO_REPLAY_SUPPORT_COMPRESSOR_H

#include <diorama/core.h>

typedef struct dio_compressor dio_compressor;
typedef void dio_send_fn(void *user, const char *bytes, size_t size);

/* NULL without memory. Nothing after this allocates, so a signal handler can finish a file. */
dio_compressor *dio_compressor_new(dio_send_fn *send, void *user);
void dio_compressor_free(dio_compressor *compressor);
void dio_compressor_write(dio_compressor *compressor, const char *bytes, size_t size);
/* Makes all that has been sent a whole file. More can follow, as another member of it. */
void dio_compressor_finish(dio_compressor *compressor);

#endif
