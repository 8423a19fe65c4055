#pragma once
#include <stdint.h>

/* No index: of a face, a bone, a node or an id. */
#define NONE UINT32_MAX

/* Why a call failed. The binding turns each into an error that names the object. */
typedef enum {
    STATUS_OK,
    STATUS_OUT_OF_MEMORY,
    STATUS_INDEX_OUT_OF_RANGE,
    STATUS_TOO_MANY_TRIANGLES,
    STATUS_NOT_A_GRID,
    STATUS_NOT_A_TORUS,
} Status;
