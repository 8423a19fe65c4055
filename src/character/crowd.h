/* Characters walk one after another, so each sees the others only where they stand. Those that are
 * fast and near each other therefore take their strides in turn, or their paths could cross. */
#pragma once
#include "character/character.h"

/* Takes all but the last turn of those among `bodies` that need turns. */
void crowd_take_turns(const BodyList *bodies, const Surroundings *surroundings, double seconds);
