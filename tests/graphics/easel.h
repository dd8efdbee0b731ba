#include "tests/graphics/canvas.h"
#define easel_random canvas_random
#define easel_start canvas_start
