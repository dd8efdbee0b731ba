/* Compiled for each system, with the flags of every other source. */
#include <sys/types.h>

_Static_assert(sizeof(off_t) >= 8, "files over 2 GB need 64-bit offsets");
