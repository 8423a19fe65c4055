/* Sequences of world calls, in some of which one allocation fails. */
#include "script.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    input_open(data, size);
    uint32_t call_count = take_byte() / 2;
    bool does_fail = take_one_in(4);
    memory_fail_after(does_fail ? (long)take_byte() : -1);
    CHECK(play_script(call_count) == FAILED_NOWHERE || does_fail);
    return 0;
}
