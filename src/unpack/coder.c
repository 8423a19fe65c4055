#include "unpack/coder.h"

#include <wasm_simd128.h>

#define WORD_BITS 24

/* A context is hashed to a place in its table. The nodes of a value's digits lie after that. */
#define BROAD_BITS 13
#define NARROW_BITS 16
#define MOST_NODES 4096

/* The most that a context can claim of the odds, of 1024 and of 256. What the narrow one leaves
 * goes to the broad one, and what that leaves is spread evenly. */
#define BROAD_CLAIM 800
#define NARROW_CLAIM 182

typedef int8_t Letters __attribute__((vector_size(16)));
typedef uint32_t Words __attribute__((vector_size(16)));
typedef uint16_t Sums __attribute__((vector_size(16)));

/* For each digit, the odds of it and all lower ones. */
typedef union {
    uint16_t up_to[16];
    Sums halves[2];
} Odds;

const uint32_t BYTE_LIMITS[] = {0, 256}, NUMBER_LIMITS[] = {12, 44, 300, 2348, UINT32_MAX};

/* Of 2^14. */
static Odds broad_odds[(1 << BROAD_BITS) + MOST_NODES];
/* Of 256, in bytes, and none at first. So the last byte is all that the context has claimed. */
static v128_t narrow_odds[(1 << NARROW_BITS) + MOST_NODES];

/* What each digit draws the odds toward. */
static struct {
    Odds broad;
    _Alignas(32) uint8_t narrow[16];
} goals[16];

static void reset_odds(void) {
    for (int i = 0; i < 16; i++) {
        broad_odds[0].up_to[i] = (i + 1) * 1024;
        for (int digit = 0; digit < 16; digit++) {
            goals[digit].broad.up_to[i] =
                (i >= digit) * 16 * BROAD_CLAIM + (i + 1) * (1024 - BROAD_CLAIM);
            goals[digit].narrow[i] = (i >= digit) * NARROW_CLAIM;
        }
    }
    for (uint32_t i = 1; i < sizeof broad_odds / sizeof(Odds); i++) broad_odds[i] = broad_odds[0];
    /* A new page that is read before it is written would be faulted in twice. */
    __builtin_memset(narrow_odds, 0, sizeof narrow_odds);
}

void coder_open(char *text, uint32_t length, Stream streams[2]) {
    for (Letters *at = (Letters *)text; at < (Letters *)(text + length); at++) {
        /* The 64 letters start at '(', and skip what is unsafe in a string or in a page. */
        Words words = (Words)(*at + (*at > '<') + (*at > '\\') + (*at > '`') - '(');
        words = (words & 0x3f003f) | (words >> 2 & 0xfc00fc0);
        *at = (Letters)((words & 0xfff) | words >> 16 << 12);
    }
    const uint32_t *words = (uint32_t *)text;
    for (int i = 0; i < 2; i++, words += words[0])
        streams[i] = (Stream){(uint64_t)words[1] << WORD_BITS | words[2], words + 3};
    reset_odds();
}

/* Of 2^16, so the last sum is zero. */
static Sums mix(Sums broad, Sums narrow, Sums claimed) {
    return (((broad >> 6) + narrow) << 8) - (broad >> 6) * claimed;
}

static Sums learn(Sums odds, Sums goal) {
    return odds + (Sums)wasm_i16x8_shr((v128_t)(goal - odds), 3);
}

static uint32_t read_digit(Stream *stream, Odds *broad, v128_t *narrow) {
    static uint16_t mixed[8 + 16];
    v128_t claims = *narrow;
    Sums low = broad->halves[0], high = broad->halves[1];
    Sums claimed = (Sums)wasm_i16x8_shuffle(claims, claims, 7, 7, 7, 7, 7, 7, 7, 7) >> 8;
    Sums first = mix(low, (Sums)wasm_u16x8_extend_low_u8x16(claims), claimed);
    Sums second = mix(high, (Sums)wasm_u16x8_extend_high_u8x16(claims), claimed);
    wasm_v128_store(mixed + 8, (v128_t)first);
    wasm_v128_store(mixed + 16, (v128_t)second);

    uint16_t point = stream->state;
    v128_t passed = wasm_i8x16_narrow_i16x8((v128_t)(first <= point), (v128_t)(second <= point));
    uint32_t digit = __builtin_ctz(~wasm_i8x16_bitmask(passed) | 1 << 15);
    uint16_t start = mixed[7 + digit], size = mixed[8 + digit] - start;
    uint64_t state = (stream->state >> 16) * size + (uint32_t)(point - start);
    /* No branch, as it could not be predicted. */
    uint64_t is_low = state < 1 << WORD_BITS;
    stream->state = state << is_low * WORD_BITS | (*stream->next & -is_low);
    stream->next += is_low;

    /* Both go an eighth of the way. */
    broad->halves[0] = learn(low, goals[digit].broad.halves[0]);
    broad->halves[1] = learn(high, goals[digit].broad.halves[1]);
    v128_t half_way = wasm_u8x16_avgr(claims, wasm_v128_load(goals[digit].narrow));
    *narrow = wasm_u8x16_avgr(claims, wasm_u8x16_avgr(claims, half_way));
    return digit;
}

static uint32_t hash(uint32_t context, uint32_t bits) {
    return context * 0x9e3779b1 >> (32 - bits);
}

uint32_t coder_read(Stream *stream, const uint32_t *limits, uint32_t broad, uint32_t narrow) {
    Odds *broad_nodes = &broad_odds[hash(broad, BROAD_BITS)];
    v128_t *narrow_nodes = &narrow_odds[hash(narrow, NARROW_BITS)];
    for (uint32_t least = 0, node = 0;; limits++) {
        uint32_t value = least + read_digit(stream, broad_nodes + node, narrow_nodes + node);
        if (value < *limits) return value;
        least = *limits + (value - *limits) * 16;
        node = value + 1;
    }
}
