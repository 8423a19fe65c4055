/* A module of its own, which rebuilds the main one from the text that scripts/pack/text.js writes.
 * docs/packing.md explains the format. */
#include <stdbool.h>

#include "unpack/coder.h"

/* The packer unpacks its own work, so a module that outgrows one of these fails the build. */
#define MOST_BYTES (1 << 20)
#define MOST_FORMS 2048
#define MOST_LOCALS 4096
#define LONGEST_TOKEN 15

/* An offset within this many units of the last one is written as the difference. */
#define NEAR 4

/* These keep the contexts apart from each other, and from those of the operands. */
#define TOKEN_CONTEXTS (2 << 20)
#define FIELD_CONTEXTS (3 << 20)

#define EXPORT(name) __attribute__((export_name(name)))

typedef uint8_t Chunk __attribute__((vector_size(16), aligned(1), may_alias));

/* What follows the fixed bytes of an instruction. */
typedef enum {
    OPERAND_NONE,
    OPERAND_END,
    OPERAND_LATEST_LOCAL,
    OPERAND_NEW_LOCAL,
    OPERAND_KNOWN_LOCAL,
    OPERAND_PARAMETER,
    OPERAND_LOAD,
    OPERAND_STORE,
    OPERAND_UNSIGNED,
    OPERAND_MEMBER,
    /* The signed ones come last. */
    OPERAND_ADDRESS,
    OPERAND_SIGNED,
} Operand;

/* What is not code. */
typedef enum {
    FIELD_COUNT,
    FIELD_OPERAND,
    FIELD_LENGTH,
    FIELD_FORM_BYTE,
    FIELD_FORM,
    FIELD_SECTION_BYTE,
} Field;

typedef struct {
    uint8_t bytes[2 * sizeof(Chunk)];
    uint32_t length;
    Operand operand;
    /* Of a local, its type; of an offset, the log of its unit; of a family, its first member. */
    uint32_t detail;
    uint32_t last_rank;
} Form;

typedef struct {
    uint8_t count, forms[LONGEST_TOKEN];
} Token;

/* The locals of one type, the last used last. */
typedef struct {
    uint16_t *latest;
    uint16_t items[MOST_LOCALS];
} Recent;

typedef struct {
    uint32_t parameter_count, local_count, next_parameter;
    uint8_t *declarations, *code;
} Function;

static _Alignas(16) char text[MOST_BYTES];
static uint8_t output[MOST_BYTES], body[MOST_BYTES];
static Form forms[MOST_FORMS];
static Token tokens[256];
static Recent recents[5];
/* The last offset that was read from each local, and the last that was written to. */
static uint16_t loaded[MOST_LOCALS], stored;

/* The tokens have a stream of their own, and are read one ahead, so that neither stream has to wait
 * for the other. */
static Stream streams[2];
static uint32_t next_token, last_form, last_field;

static uint32_t read_field(const uint32_t *limits, Field field) {
    uint32_t context = FIELD_CONTEXTS + (field << 16);
    return last_field = coder_read(&streams[1], limits, context, context + last_field);
}

static uint32_t read_number(Field field) {
    return read_field(NUMBER_LIMITS, field);
}

/* Returns how many there were. */
static uint32_t read_bytes(uint8_t *to, Field field) {
    uint32_t count = read_number(FIELD_LENGTH);
    for (uint32_t i = 0; i < count; i++) to[i] = read_field(BYTE_LIMITS, field);
    return count;
}

/* LEB128 in three bytes, for which room can be left before the number is known. */
static void write_padded(uint8_t *to, uint32_t number) {
    to[0] = number | 128;
    to[1] = number >> 7 | 128;
    to[2] = number >> 14;
}

/* Moves the local that was used `rank` others ago to the end. */
static uint32_t use_recent(const Recent *recent, uint32_t rank) {
    uint16_t *item = recent->latest - rank;
    uint32_t local = *item;
    do *(Chunk *)item = *(Chunk *)(item + 1);
    while ((item += sizeof(Chunk) / sizeof *item) < recent->latest);
    return *recent->latest = local;
}

static uint32_t use_first(const Form *form, uint32_t local) {
    loaded[local] = 0;
    return *++recents[form->detail].latest = local;
}

/* The pointer is taken to be the latest 32-bit local. */
static uint32_t find_offset(const Form *form, uint32_t number) {
    uint16_t *last = form->operand == OPERAND_STORE ? &stored : &loaded[*recents[0].latest];
    number += number > 2 * NEAR ? -2 * NEAR - 1 : (*last >> form->detail) - NEAR;
    return *last = number << form->detail;
}

static uint32_t read_operand(uint32_t id, uint32_t context) {
    return coder_read(&streams[1], NUMBER_LIMITS, id, context + id);
}

/* False at the end of a function. `place` is where it stands in its token, and `before` is the form
 * before that token. */
static bool unpack_instruction(Function *function, uint32_t id, uint32_t place, uint32_t before) {
    Form *form = &forms[id];
    __builtin_memcpy(function->code, form->bytes, sizeof form->bytes);
    function->code += form->length;
    uint32_t number;
    switch (form->operand) {
    case OPERAND_NONE:
        return true;
    case OPERAND_END:
        return false;
    case OPERAND_MEMBER:
        id = form->detail + read_operand(id, place + before);
        return unpack_instruction(function, id, place, before);
    case OPERAND_LATEST_LOCAL:
        number = *recents[form->detail].latest;
        break;
    case OPERAND_KNOWN_LOCAL:
        form->last_rank = read_operand(id, place + form->last_rank);
        number = use_recent(&recents[form->detail], form->last_rank);
        break;
    case OPERAND_NEW_LOCAL:
        *function->declarations++ = 1;
        *function->declarations++ = 0x7f - form->detail;
        number = use_first(form, function->local_count++);
        break;
    case OPERAND_PARAMETER:
        number = function->next_parameter + read_operand(id, place + before);
        number = use_first(form, number % function->parameter_count);
        function->next_parameter = number + 1;
        break;
    case OPERAND_LOAD:
    case OPERAND_STORE:
    case OPERAND_ADDRESS:
        number = find_offset(form, read_operand(id, place + before));
        break;
    default:
        number = read_operand(id, place + before);
    }
    /* LEB128, in which a signed number needs a bit to spare. */
    uint32_t is_long = number >= 128u >> (form->operand >= OPERAND_ADDRESS);
    function->code[0] = (number & 127) | is_long << 7;
    function->code[1] = number >> 7;
    function->code += 1 + is_long;
    return true;
}

/* Returns the end of what it wrote. An engine gives its optimised code only to later calls, so this
 * is exported to keep it from being inlined into its caller's loop. */
EXPORT("function") __attribute__((noinline)) uint8_t *unpack_function(uint8_t *start) {
    uint32_t parameter_count = read_number(FIELD_COUNT);
    Function function = {parameter_count, parameter_count, 0, start + 6, body};
    for (int type = 0; type < 5; type++) recents[type].latest = recents[type].items;
    loaded[0] = stored = 0;
    for (bool goes_on = true; goes_on;) {
        uint32_t id = next_token, before = last_form;
        const Token *token = &tokens[id];
        last_form = token->forms[token->count - 1];
        next_token = coder_read(&streams[0], BYTE_LIMITS, TOKEN_CONTEXTS + last_form,
                                TOKEN_CONTEXTS + (id << 8) + before);
        for (uint32_t i = 0; i < token->count; i++)
            goes_on = unpack_instruction(&function, token->forms[i], (id << 12) + (i << 8), before);
    }
    __builtin_memcpy(function.declarations, body, function.code - body);
    uint8_t *end = function.declarations + (function.code - body);
    write_padded(start, end - start - 3);
    write_padded(start + 3, function.local_count - parameter_count);
    return end;
}

EXPORT("text") char *unpack_text(void) {
    return text;
}

EXPORT("output") uint8_t *unpack_output(void) {
    return output;
}

/* Returns the length of the module. */
EXPORT("unpack") uint32_t unpack(uint32_t text_length) {
    coder_open(text, text_length, streams);
    for (Form *form = forms, *end = forms + read_number(FIELD_COUNT); form < end; form++) {
        form->operand = read_number(FIELD_OPERAND);
        if (form->operand != OPERAND_NONE) form->detail = read_number(FIELD_COUNT);
        form->length = read_bytes(form->bytes, FIELD_FORM_BYTE);
    }
    for (Token *token = tokens, *end = tokens + read_number(FIELD_COUNT); token < end; token++)
        token->count = read_bytes(token->forms, FIELD_FORM);
    uint8_t *out = output + read_bytes(output, FIELD_SECTION_BYTE);
    next_token = read_number(FIELD_COUNT);
    for (uint32_t count = read_number(FIELD_COUNT); count > 0; count--) out = unpack_function(out);
    return out + read_bytes(out, FIELD_SECTION_BYTE) - output;
}
