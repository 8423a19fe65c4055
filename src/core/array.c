#include "core/array.h"

#include <string.h>

bool array_grow(void *items_field, uint32_t *capacity, uint32_t wanted, size_t item_size) {
    uint32_t roomy = *capacity + *capacity / 2 + 8;
    if (roomy < wanted) roomy = wanted;
    void *items;
    memcpy(&items, items_field, sizeof items);
    items = memory_resize(items, roomy, item_size);
    if (!items) return false;
    memcpy(items_field, &items, sizeof items);
    *capacity = roomy;
    return true;
}

typedef struct {
    char *items;
    size_t size; /* a multiple of four */
    bool (*precedes)(const void *, const void *);
} Sorter;

static bool is_before(const Sorter *sorter, uint32_t a, uint32_t b) {
    return sorter->precedes(sorter->items + a * sorter->size, sorter->items + b * sorter->size);
}

static void reverse(const Sorter *sorter, uint32_t from, uint32_t to) {
    for (; from + 1 < to; from++, to--) {
        char *a = sorter->items + from * sorter->size, *b = sorter->items + (to - 1) * sorter->size;
        for (size_t at = 0; at < sorter->size; at += 4) {
            uint32_t word;
            memcpy(&word, a + at, 4);
            memcpy(a + at, b + at, 4);
            memcpy(b + at, &word, 4);
        }
    }
}

/* Merges in place: halves the longer run, finds that cut in the other, and swaps the middles. */
static void merge(const Sorter *sorter, uint32_t from, uint32_t middle, uint32_t to) {
    if (from == middle || middle == to || !is_before(sorter, middle, middle - 1)) return;
    bool halves_left = middle - from >= to - middle;
    uint32_t pivot = halves_left ? (from + middle) / 2 : (middle + to) / 2;
    uint32_t low = halves_left ? middle : from, high = halves_left ? to : middle;
    while (low < high) {
        uint32_t probe = (low + high) / 2;
        if (halves_left ? is_before(sorter, probe, pivot) : !is_before(sorter, pivot, probe)) {
            low = probe + 1;
        } else {
            high = probe;
        }
    }
    uint32_t left = halves_left ? pivot : low, right = halves_left ? low : pivot;
    reverse(sorter, left, middle);
    reverse(sorter, middle, right);
    reverse(sorter, left, right);
    uint32_t seam = left + (right - middle);
    merge(sorter, from, left, seam);
    merge(sorter, seam, right, to);
}

void array_sort(void *items, uint32_t count, size_t item_size,
                bool (*precedes)(const void *, const void *)) {
    Sorter sorter = {items, item_size, precedes};
    for (uint32_t run = 1; run < count; run *= 2) {
        for (uint32_t from = 0; from + run < count; from += 2 * run) {
            merge(&sorter, from, from + run, count - from > 2 * run ? from + 2 * run : count);
        }
    }
}
