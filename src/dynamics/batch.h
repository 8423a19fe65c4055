/* Four manifolds that share no moving body, solved at once, one in each lane. */
#pragma once
#include "dynamics/pair.h"

/* A body as the solver sees it. Vectors are in lanes 0 to 2. */
typedef struct {
    Lanes velocity, spin;
    Lanes shift, turn; /* since the tick began */
    Lanes gravity;
    Lanes last_velocity, last_spin; /* as the substep began */
    /* The inverse inertia. Lane 3 of x is the inverse mass, and of y 1 if it can move or else 0. */
    Lanes3 inertia;
} Slot;

/* What is solved last is obeyed best. */
typedef enum {
    RANK_RIGID,
    RANK_MOVING_OBSTACLE,
    RANK_STILL_OBSTACLE
} Rank;

/* A manifold that is to be solved. It repeats what the solver needs of the pair and its bodies,
 * which lie scattered in memory. */
typedef struct {
    Pair *pair;
    Manifold *manifold;
    uint32_t count; /* of its spots that are near enough */
    uint32_t slots[2];
    Rank rank; /* of the second body */
    float friction, restitution, haste;
    float size;          /* the core of the thinner body */
    float gap, approach; /* as the tick began */
    bool was_idle;       /* it bore no load in the last tick */
    bool is_landing;     /* it strikes in this tick or did in the last, so its forces are far off */
    bool has_pushed;
} Bond;

/* One direction in which two bodies are held.  */
typedef struct {
    Lanes3 levers[2]; /* the speed along it that a unit of spin gives */
    Lanes3 turns[2];  /* the spin that a unit of impulse gives */
    Lanes mass, impulse;
} Row;

typedef struct {
    Row row;
    Lanes gap, first_gap;
    Lanes radius; /* from the centre of friction */
    Lanes peak;   /* the greatest impulse of any substep */
    Lanes bounce; /* the speed at which to part */
} BatchSpot;

typedef struct Batch {
    union {
        uint32_t slots[2][4];
        LaneMask sides[2];
    };
    Bond *bonds[4];
    struct Batch *next_struck;
    uint32_t filled, count; /* of lanes, and of spots */
    Lanes3 normal, tangents[2];
    Lanes inverse_masses[2];
    Lanes friction;
    Lanes push_rate, give; /* of the spring */
    Row slides[2], twist;
    BatchSpot spots[];
} Batch;

/* Batches lie end to end, each only as long as its spots: the passes are bound by memory. */
static inline Batch *batch_after(const Batch *batch) {
    return (Batch *)(batch->spots + batch->count);
}

/* Fills in a batch whose slots and bonds are set. */
void batch_prepare(Batch *batch, const Slot *slots, float substep);
/* Writes forces and gaps to the manifolds. Returns whether anything is to bounce. */
bool batch_store(Batch *batch, float substep);

/* The passes, in the order of a substep. */
void batches_warm(const Batch *batches, const Batch *end, Slot *slots);
void batches_push(Batch *batches, const Batch *end, Slot *slots, float substep, bool bounces);
void batches_relax(Batch *batches, const Batch *end, Slot *slots, float substep);

/* From four vectors to a vector of four, with their last lanes in `rest`. */
FAST static inline Lanes3 lanes3_gather(Lanes a, Lanes b, Lanes c, Lanes d, Lanes *rest) {
    Lanes rows[4] = {a, b, c, d};
    lanes_transpose(rows);
    if (rest) *rest = rows[3];
    return (Lanes3){{rows[0], rows[1], rows[2]}};
}

/* One member of four slots. */
#define SLOTS_GATHER(slots, at, member, rest)                                                      \
    lanes3_gather((slots)[(at)[0]].member, (slots)[(at)[1]].member, (slots)[(at)[2]].member,       \
                  (slots)[(at)[3]].member, rest)

static inline Lanes3 lanes3_add_scaled(Lanes3 a, Lanes3 b, Lanes s) {
    return lanes3_add(a, lanes3_scale(b, s));
}
