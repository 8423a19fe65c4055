/* Counted allocation. A write through null does not trap in wasm, so every result is checked. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Room for `count` items, aligned to 16 bytes, or NULL. The product cannot overflow. */
void *memory_allocate(size_t count, size_t item_size);
void *memory_allocate_zeroed(size_t count, size_t item_size);
/* NULL, with `block` left as it was, if there is no room. */
void *memory_resize(void *block, size_t count, size_t item_size);
void memory_free(void *block);

/* The room that a block has, which may be a little more than was asked for. */
size_t memory_size(void *block);

size_t memory_in_use(void);

/* Whether an allocation has failed since the last call. */
bool memory_take_failure(void);

#ifndef NDEBUG
/* For tests: lets `successes` allocations through and fails the next one. Negative fails none. */
void memory_fail_after(long successes);
#endif
