/* What controllers put on dynamic bodies. There are few of these, so they are solved one by one. */
#pragma once
#include "dynamics/batch.h"
#include "scene/shove.h"
#include "scene/strut.h"

/* Starts as all zeros. Controllers fill it. */
typedef struct {
    const ShoveList *shoves;
    StrutList struts;
} Loads;

/* The bodies must have slots. These come in the order of a tick. */
void loads_warm(const Loads *loads, Slot *slots, double substep);
void loads_shove(const Loads *loads, Slot *slots, double substep);
/* `elapsed` is the time since the tick began. */
void loads_spring(const Loads *loads, Slot *slots, double substep, double elapsed);
