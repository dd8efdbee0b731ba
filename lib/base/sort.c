/* A heap sort. */
#include "base/sort.h"

static void sift_down(uint64_t *keys, size_t at, size_t count)
{
    const uint64_t key = keys[at];
    for (size_t child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && keys[child + 1] > keys[child];
        if (keys[child] <= key)
            break;
        keys[at] = keys[child];
    }
    keys[at] = key;
}

void dio_sort_keys(uint64_t *keys, size_t count)
{
    for (size_t at = count / 2; at > 0; at--)
        sift_down(keys, at - 1, count);
    while (count > 1) {
        const uint64_t largest = keys[0];
        keys[0] = keys[--count];
        keys[count] = largest;
        sift_down(keys, 0, count);
    }
}
