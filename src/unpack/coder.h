/* Reads the values that scripts/pack/coder.js wrote, a hexadecimal digit at a time, by rANS (Duda
 * 2013). The odds of a digit are learnt on the way, in a broad context and in a narrow one. */
#pragma once
#include <stdint.h>

typedef struct {
    uint64_t state;
    const uint32_t *next;
} Stream;

/* Ways to spell a value. One that has reached a limit goes on with another digit. */
extern const uint32_t BYTE_LIMITS[], NUMBER_LIMITS[];

/* Turns the text into words where it lies, and opens its two streams. */
void coder_open(char *text, uint32_t length, Stream streams[2]);

uint32_t coder_read(Stream *stream, const uint32_t *limits, uint32_t broad, uint32_t narrow);
