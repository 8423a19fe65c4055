/* Finds the contacts that no sweep or solver comes across: triggers, `reports_all`, and rest. */
#pragma once
#include "scene/contacts.h"

/* Reports the triggers that a solid body enters along its motion, between two times of the step. */
void sense_triggers(Contacts *contacts, const Scene *scene, const Body *body, double from,
                    double to);

/* Once all have arrived: brings the contacts of every stirred body up to date. */
void sense_stirred(Contacts *contacts, Scene *scene);
