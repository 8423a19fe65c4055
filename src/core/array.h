/* Growable arrays. They keep their room when emptied, so a steady frame allocates nothing. */
#pragma once
#include "core/memory.h"

#define ARRAY(Item)                                                                                \
    struct {                                                                                       \
        Item *items;                                                                               \
        uint32_t count, capacity;                                                                  \
    }

bool array_grow(void *items_field, uint32_t *capacity, uint32_t wanted, size_t item_size);

// NOLINTBEGIN(bugprone-sizeof-expression): items may well be pointers
/* False when out of memory, with the array as it was. */
#define array_reserve(array, wanted)                                                               \
    ((wanted) <= (array)->capacity || array_grow(&(array)->items, &(array)->capacity, (wanted),    \
                                                 sizeof(__typeof__(*(array)->items))))
// NOLINTEND(bugprone-sizeof-expression)

/* The address of a new last item, or NULL when out of memory. */
#define array_append(array)                                                                        \
    (array_reserve(array, (array)->count + 1) ? &(array)->items[(array)->count++] : NULL)

/* False when out of memory. */
#define array_push(array, ...)                                                                     \
    (array_reserve(array, (array)->count + 1) &&                                                   \
     ((array)->items[(array)->count++] = (__VA_ARGS__), true))

#define array_free(array)                                                                          \
    (memory_free((array)->items), (array)->items = NULL, (array)->count = (array)->capacity = 0)

/* Stable, and needs no memory, so it neither fails nor depends on the C library's order. */
void array_sort(void *items, uint32_t count, size_t item_size,
                bool (*precedes)(const void *, const void *));
