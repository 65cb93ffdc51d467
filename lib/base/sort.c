/* A stable sort. */
#include "base/arena.h"

#include <stdlib.h>

typedef struct {
    size_t item_size;
    int (*compare)(const void *, const void *);
    char *spare; /* room for half of the items */
} sorter;

static void merge_sort(const sorter *s, char *items, size_t count)
{
    if (count < 2)
        return;

    size_t size = s->item_size;
    size_t half = count / 2 * size;
    const char *left = s->spare;
    const char *right = items + half;
    const char *end = items + count * size;

    merge_sort(s, items, count / 2);
    merge_sort(s, items + half, count - count / 2);
    if (s->compare(right - size, right) <= 0)
        return;
    memcpy(s->spare, items, half);
    for (; left < s->spare + half; items += size) {
        if (right < end && s->compare(left, right) > 0) {
            memcpy(items, right, size);
            right += size;
        } else {
            memcpy(items, left, size);
            left += size;
        }
    }
}

void psk_sort(void *items, size_t count, size_t item_size,
              int (*compare)(const void *, const void *))
{
    const char *bytes = items;
    size_t sorted = 1;

    while (sorted < count &&
           compare(bytes + (sorted - 1) * item_size, bytes + sorted * item_size) <= 0)
        sorted++;
    if (sorted >= count)
        return;

    alignas(max_align_t) char small[4096];
    size_t needed = count / 2 * item_size;
    char *large = needed > sizeof small ? malloc(needed) : NULL;
    sorter s = { .item_size = item_size, .compare = compare, .spare = large ? large : small };

    /* With no memory to spare, ties fall as they may. */
    if (needed > sizeof small && !large)
        qsort(items, count, item_size, compare);
    else
        merge_sort(&s, items, count);
    free(large);
}
