#pragma once
#include "scene/contacts.h"
#include "scene/gravity.h"
#include "scene/shove.h"

/* What a controller needs of the world. Outside a step there are no contacts and no shoves. */
typedef struct {
    Scene *scene;
    Gravity gravity;
    Contacts *contacts;
    ShoveList *shoves;
} Surroundings;
