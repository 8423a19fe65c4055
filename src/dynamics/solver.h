/* The soft step (Catto, "Solver2D", 2024): each substep solves the contacts once as springs, moves
 * the bodies, and solves them again without the springs to take out the energy that those put in.
 */
#pragma once
#include "dynamics/loads.h"

/* Starts as all zeros. */
typedef struct {
    ARRAY(Bond) bonds;
    ARRAY(Slot) slots; /* the first stands for all that is still */
    ARRAY(Batch) batches;
} Solver;

void solver_free(Solver *solver);

/* Empties it. False when out of memory. */
bool solver_begin(Solver *solver);

/* These return a slot, which is 0 when out of memory. A body that is asleep or held does not move.
 */
uint32_t solver_add_surface(Solver *solver, Vec3 velocity, Vec3 spin);
uint32_t solver_add_rigid(Solver *solver, Rigid *rigid, Vec3 gravity);

/* The bodies of the bonds and the loads must have been added. Leaves the result in the slots, the
 * bonds and their manifolds. */
void solver_run(Solver *solver, const Loads *loads, double seconds);
