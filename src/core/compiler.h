/* Hints to the compiler, for the size and the speed of the module. None changes a result.
 * docs/compiling.md says where to put them. */
#pragma once

#define OUT_OF_LINE __attribute__((noinline))
#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* SHARED starts a helper without effects that is longer than a call. The files that are built for
 * size call one copy of it, as a weak function is not inlined unasked, and all others inline it.
 * FAST asks: it starts a hot function in such a file, and inlines the calls that are written in it.
 */
#ifdef COLD
#define FAST __attribute__((flatten))
#define SHARED FAST __attribute__((weak, pure))
#else
#define FAST
#define SHARED static inline
#endif

/* Goes before a loop that is not to be unrolled. */
#ifdef __clang__
#define ROLLED _Pragma("nounroll")
#else
#define ROLLED
#endif

/* Assigns a large struct without a call, for hot paths. */
#ifdef __wasm__
#define ASSIGN(to, from) __builtin_memcpy_inline(&(to), &(from), sizeof(to))
#else
#define ASSIGN(to, from) ((to) = (from))
#endif

/* Starts a function that returns a large struct. The module's ABI would return a value for each
 * field, which every caller then has to store. Swift's convention writes it in place. */
#ifdef __wasm__
#define BULKY __attribute__((swiftcall))
#else
#define BULKY
#endif

/* Starts to bring `size` bytes into the cache. Wasm has no prefetch, but a load that nothing needs
 * does nearly as well among others of its kind, whose misses then overlap. NULL is harmless. */
ALWAYS_INLINE void fetch_bytes(const void *thing, unsigned size) {
#ifdef __wasm__
    /* The set bit keeps the compiler from concluding that `thing` is not NULL. */
    const volatile char *bytes = (const volatile char *)((unsigned)thing | 1);
#pragma GCC unroll 16
    for (unsigned at = 0; at < size; at += 64) (void)bytes[at];
#else
    (void)thing;
    (void)size;
#endif
}
