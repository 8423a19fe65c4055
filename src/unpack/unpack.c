/* A module of its own, which rebuilds the main one from the text that scripts/pack/text.js writes.
 * docs/packing.md explains the format. It runs once, before any optimising compiler has seen it, so
 * it does little for each instruction, and leaves the compression proper to the server's gzip. */
#include <stdint.h>

/* The packer unpacks its own work, so a module that outgrows one of these fails the build. */
#define MOST_BYTES (1 << 20)
#define MOST_TOKENS 4096
#define MOST_LOCALS 4096

#define LETTER_COUNT 86
/* Numbers below this take one letter. */
#define SHORT_NUMBERS 70
/* An offset within this many units of the last one is written as the difference. */
#define NEAR 4

#ifdef __wasm__
#define EXPORT(name) __attribute__((export_name(name)))
#else
#define EXPORT(name)
#endif

typedef int8_t Letters __attribute__((vector_size(16), aligned(1), may_alias));

/* What follows the fixed bytes of an instruction. */
typedef enum {
    OPERAND_NONE,
    OPERAND_LATEST_LOCAL,
    OPERAND_KNOWN_LOCAL,
    OPERAND_NEW_LOCAL,
    OPERAND_PARAMETER,
    OPERAND_LOAD,
    OPERAND_ADDRESS,
    OPERAND_STORE,
    OPERAND_SIGNED,
    OPERAND_UNSIGNED,
    OPERAND_END,
} Operand;

typedef struct {
    uint8_t bytes[2 * sizeof(Letters)];
    uint32_t length;
    Operand operand;
    uint32_t detail;       /* of a local, its type; of an offset, the log of its unit */
    const uint8_t *stream; /* the next of its operands */
} Token;

/* The locals of one type, the last used last. */
typedef struct {
    uint16_t *latest;
    uint16_t items[MOST_LOCALS];
} Recent;

static uint8_t text[MOST_BYTES], output[MOST_BYTES], body[MOST_BYTES];
static Token tokens[MOST_TOKENS];
static Recent recents[5];
/* The last offset that was read from each local. Slot 0 is for other bases, and 1 for all stores.
 */
static uint16_t offsets[2 + MOST_LOCALS];

static const uint8_t *in, *code_in;
static uint8_t *out;

/* The alphabet runs from '%' to '~', without what is unsafe in a string or in a page. */
static void number_letters(uint32_t length) {
    for (Letters *at = (Letters *)text; at < (Letters *)(text + length); at++)
        *at += (*at > '\'') + (*at > '<') + (*at > '\\') + (*at > '`') - '%';
}

/* Out of line, since it is seldom needed. The first letter has been read. */
__attribute__((noinline)) static uint32_t read_long(const uint8_t **stream) {
    const uint8_t *at = *stream;
    uint32_t number = at[-1] - SHORT_NUMBERS;
    if (at[-1] == LETTER_COUNT - 1) number += *at++;
    *stream = at + 1;
    return SHORT_NUMBERS + number * LETTER_COUNT + *at;
}

static inline uint32_t read_number(const uint8_t **stream) {
    uint32_t number = *(*stream)++;
    return number < SHORT_NUMBERS ? number : read_long(stream);
}

__attribute__((noinline)) static uint32_t read_field(void) {
    return read_number(&in);
}

static uint32_t read_length(void) {
    uint32_t high = read_field();
    return high << 12 | read_field();
}

/* The turn by 32 gives small numbers, types and most characters of names one letter each. */
static uint8_t *read_bytes(uint8_t *to, uint32_t count) {
    while (count--) {
        uint32_t turned = read_field();
        *to++ = (turned & 128) | ((turned - 32) & 127);
    }
    return to;
}

/* LEB128. A signed number needs a bit to spare, and so has a lower `limit` for one byte. */
static inline uint8_t *write_number(uint8_t *to, uint32_t number, uint32_t limit) {
    uint32_t is_long = number >= limit;
    to[0] = (number & 127) | is_long << 7;
    to[1] = number >> 7;
    return to + 1 + is_long;
}

/* LEB128 in three bytes, for which room can be left before the number is known. */
static void write_padded(uint8_t *to, uint32_t number) {
    to[0] = number | 128;
    to[1] = number >> 7 | 128;
    to[2] = number >> 14;
}

/* Moves the local that was used `rank` others ago to the end. */
static inline uint32_t use_recent(const Recent *recent, uint32_t rank) {
    uint16_t *item = recent->latest - rank;
    uint32_t local = *item;
    do *(Letters *)item = *(Letters *)(item + 1);
    while ((item += sizeof(Letters) / sizeof *item) < recent->latest);
    return *recent->latest = local;
}

static void unpack_function(void) {
    uint32_t parameter_count = read_field(), local_count = parameter_count, next_parameter = 0;
    for (int type = 0; type < 5; type++) recents[type].latest = recents[type].items;
    __builtin_memset(offsets, 0, sizeof offsets);
    uint8_t *start = out, *declarations = out + 6, *code = body;
    for (uint32_t base = 0;;) {
        Token *token = &tokens[read_number(&code_in)];
        __builtin_memcpy(code, token->bytes, sizeof token->bytes);
        code += token->length;
        Operand operand = token->operand;
        if (operand == OPERAND_NONE) {
            base = 0;
        } else if (operand <= OPERAND_PARAMETER) {
            Recent *recent = &recents[token->detail];
            uint32_t local;
            if (operand == OPERAND_LATEST_LOCAL) {
                local = *recent->latest;
            } else if (operand == OPERAND_KNOWN_LOCAL) {
                local = use_recent(recent, read_number(&token->stream));
            } else if (operand == OPERAND_NEW_LOCAL) {
                *declarations++ = 1;
                *declarations++ = 0x7f - token->detail;
                *++recent->latest = local = local_count++;
            } else {
                local = (next_parameter + read_number(&token->stream)) % parameter_count;
                next_parameter = local + 1;
                *++recent->latest = local;
            }
            code = write_number(code, local, 128);
            base = 2 + local;
        } else if (operand < OPERAND_END) {
            uint32_t number = read_number(&token->stream);
            if (operand <= OPERAND_STORE) {
                uint16_t *last = &offsets[operand == OPERAND_STORE ? 1 : base];
                number += number > 2 * NEAR ? -2 * NEAR - 1 : (*last >> token->detail) - NEAR;
                *last = number <<= token->detail;
            }
            code = write_number(code, number,
                                operand == OPERAND_ADDRESS || operand == OPERAND_SIGNED ? 64 : 128);
            base = 0;
        } else {
            break;
        }
    }
    __builtin_memcpy(declarations, body, code - body);
    out = declarations + (code - body);
    write_padded(start, out - start - 3);
    write_padded(start + 3, local_count - parameter_count);
}

EXPORT("text") uint8_t *unpack_text(void) {
    return text;
}

EXPORT("output") uint8_t *unpack_output(void) {
    return output;
}

/* Returns the length of the module. */
EXPORT("unpack") uint32_t unpack(uint32_t text_length) {
    number_letters(text_length);
    in = text;
    uint32_t fields_length = read_length();
    const uint8_t *streams = in + fields_length;
    uint32_t token_count = read_field();
    for (Token *token = tokens; token < tokens + token_count; token++) {
        token->operand = read_field();
        token->detail = read_field();
        token->length = read_field();
        read_bytes(token->bytes, token->length);
    }
    /* Like operands lie together, so that gzip can give them one code. */
    for (Operand operand = OPERAND_KNOWN_LOCAL; operand < OPERAND_END; operand++) {
        for (Token *token = tokens; token < tokens + token_count; token++) {
            if (token->operand != operand) continue;
            token->stream = streams;
            streams += read_length();
        }
    }
    code_in = streams;
    out = read_bytes(output, read_length());
    for (uint32_t count = read_field(); count > 0; count--) unpack_function();
    return read_bytes(out, read_length()) - output;
}
