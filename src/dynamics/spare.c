/* Things of one kind are cut from blocks, so that a pass over them crosses few pages. */
#include "dynamics/phases.h"

#define BLOCK_ITEMS 64

/* Spare items are linked through their first member. */
void spare_give(void **spare, void *item) {
    __builtin_memcpy(item, (void *)spare, sizeof *spare);
    *spare = item;
}

void *spare_take(Dynamics *dynamics, void **spare, size_t size) {
    if (!*spare) {
        if (!array_reserve(&dynamics->blocks, dynamics->blocks.count + 1)) return NULL;
        char *block = memory_allocate(BLOCK_ITEMS, size);
        if (!block) return NULL;
        dynamics->blocks.items[dynamics->blocks.count++] = block;
        for (size_t i = BLOCK_ITEMS; i-- > 0;) spare_give(spare, block + i * size);
    }
    void *item = *spare;
    __builtin_memcpy((void *)spare, item, sizeof *spare);
    return item;
}

void spares_free(Dynamics *dynamics) {
    for (uint32_t i = 0; i < dynamics->blocks.count; i++) memory_free(dynamics->blocks.items[i]);
    array_free(&dynamics->blocks);
    dynamics->spare_rigids = dynamics->spare_pairs = dynamics->spare_manifolds = NULL;
}
