#include "core/memory.h"

#include <stdlib.h>
#include <string.h>
#ifdef __wasm__
#include <emscripten/heap.h>
#endif

#define ALIGNMENT 16
#define CACHE_LINE 64
/* Leaves room for the header and the allocator's own rounding in a 32-bit size. */
#define LARGEST_BLOCK 0xff000000u
#define MOST_PAGES 65536
/* Up to 128 MiB the memory doubles, since pages cost nothing until they are used. */
#define MOST_DOUBLED_PAGES 2048

static size_t bytes_in_use;
static bool has_failed;

#ifdef NDEBUG
static bool is_sabotaged(void) {
    return false;
}
#else
static long successes_left = -1;

void memory_fail_after(long successes) {
    successes_left = successes;
}

static bool is_sabotaged(void) {
    return successes_left >= 0 && successes_left-- == 0;
}
#endif

#ifdef __wasm__
/* The allocator grows the memory by no more than it needs, and each growth may set off a full
 * collection in JavaScript. Growing by a share keeps a scene of many small things linear. */
static void *take_block(size_t alignment, size_t size) {
    size_t before = __builtin_wasm_memory_size(0);
    /* The allocator adds a size to an address in 32 bits, and takes a sum that wraps for a fit. The
     * memory stops short of 4 GiB, so that this refuses only large blocks. */
    if (before + size / WASM_PAGE_SIZE + 2 > MOST_PAGES) return NULL;
    void *block = aligned_alloc(alignment, size);
    size_t pages = __builtin_wasm_memory_size(0),
           wanted = before + (before < MOST_DOUBLED_PAGES ? before : before / 4);
    if (pages > before && pages < wanted) emscripten_resize_heap(wanted * WASM_PAGE_SIZE);
    return block;
}
#else
static void *take_block(size_t alignment, size_t size) {
    return aligned_alloc(alignment, size);
}
#endif

/* A large block starts a cache line, so that a tree's node lies in two lines and not three. */
static size_t lead_of(size_t size) {
    return size < 4096 ? ALIGNMENT : CACHE_LINE;
}

static size_t *header_of(void *block) {
    return (size_t *)((char *)block - ALIGNMENT);
}

void *memory_allocate(size_t count, size_t item_size) {
    uint64_t wanted = (uint64_t)count * item_size;
    size_t size = (size_t)(wanted + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    bool is_refused = wanted > LARGEST_BLOCK || is_sabotaged();
    size_t lead = lead_of(size);
    char *start = is_refused ? NULL : take_block(lead, (size + 2 * lead - 1) & -lead);
    if (!start) {
        has_failed = true;
        return NULL;
    }
    *header_of(start + lead) = size;
    bytes_in_use += size;
    return start + lead;
}

void *memory_allocate_zeroed(size_t count, size_t item_size) {
    void *block = memory_allocate(count, item_size);
    return block ? memset(block, 0, count * item_size) : NULL;
}

void *memory_resize(void *block, size_t count, size_t item_size) {
    void *resized = memory_allocate(count, item_size);
    if (!resized || !block) return resized;
    size_t old_size = *header_of(block), size = count * item_size;
    memcpy(resized, block, old_size < size ? old_size : size);
    memory_free(block);
    return resized;
}

void memory_free(void *block) {
    if (!block) return;
    bytes_in_use -= *header_of(block);
    free((char *)block - lead_of(*header_of(block)));
}

size_t memory_size(void *block) {
    return block ? *header_of(block) : 0;
}

size_t memory_in_use(void) {
    return bytes_in_use;
}

bool memory_take_failure(void) {
    bool result = has_failed;
    has_failed = false;
    return result;
}
