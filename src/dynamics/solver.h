/* The soft step (Catto, "Solver2D", 2024): each substep solves the contacts once as springs, moves
 * the bodies, and solves them again without the springs to take out the energy that those put in.
 */
#pragma once
#include "dynamics/loads.h"
#include "scene/gravity.h"

/* Starts as all zeros. */
typedef struct {
    ARRAY(Bond) bonds;
    ARRAY(Slot) slots;    /* the first stands for all that is still */
    ARRAY(Lanes) batches; /* room for them, see batch_after */
    Rigid *first_sleeper; /* of those that were asleep when they got their slots */
} Solver;

void solver_free(Solver *solver);

/* Empties it. False when out of memory. */
bool solver_begin(Solver *solver);

/* Returns a slot, which is 0 when out of memory. */
uint32_t solver_add_surface(Solver *solver, Vec3 velocity, Vec3 spin);

/* Copies the body to its slot, which it gets now if it has none and there is memory. One that is
 * asleep or held does not move. */
void solver_enter(Solver *solver, Rigid *rigid, const Gravity *gravity);
void solver_release_sleepers(Solver *solver);

/* The bodies of the bonds and the loads must have been added. Leaves the result in the slots, the
 * bonds and their manifolds. */
void solver_run(Solver *solver, const Loads *loads, double seconds);
