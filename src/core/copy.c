/* The compiler copies and clears large structs with these. The instructions that wasm has for that
 * are calls into the host, which pay only for long blocks. */
#ifdef __wasm__
#include <stddef.h>

#define LONG_BLOCK 512

typedef char Chunk __attribute__((vector_size(32), aligned(1), may_alias));

#define BULK_MEMORY __attribute__((target("bulk-memory-opt"), no_builtin))

BULK_MEMORY void *memcpy(void *to, const void *from, size_t size) {
    if (size < sizeof(Chunk) || size > LONG_BLOCK) return __builtin_memcpy(to, from, size);
    size_t last = size - sizeof(Chunk);
    for (size_t at = 0; at < last; at += sizeof(Chunk))
        *(Chunk *)((char *)to + at) = *(const Chunk *)((const char *)from + at);
    *(Chunk *)((char *)to + last) = *(const Chunk *)((const char *)from + last);
    return to;
}

BULK_MEMORY void *memset(void *to, int byte, size_t size) {
    if (size < sizeof(Chunk) || size > LONG_BLOCK) return __builtin_memset(to, byte, size);
    size_t last = size - sizeof(Chunk);
    Chunk bytes = (Chunk){0} + (char)byte;
    for (size_t at = 0; at < last; at += sizeof(Chunk)) *(Chunk *)((char *)to + at) = bytes;
    *(Chunk *)((char *)to + last) = bytes;
    return to;
}
#endif
