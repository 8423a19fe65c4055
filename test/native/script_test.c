/* Scripts of the world fuzzer that once failed. */
#include <unistd.h>

#include "../fuzz/script.h"

/* A swept body has given up the step, and goes on being struck all the same. */
static void test_halted_body_ends_its_step(void) {
    input_open((const uint8_t[]){0, 78}, 2);
    CHECK(play_script(32) == FAILED_NOWHERE);
}

int main(void) {
    /* Ends the program if a step never does. */
    alarm(300);
    test_halted_body_ends_its_step();
    return 0;
}
