/* In a file of its own, so that no compiler takes the empty folder for the final one. */
#include <diorama/embedded.h>

__attribute__((weak)) const dio_embedded_folder dio_embedded = {"", NULL, 0};
