/* Every length tolerance that decides a result, in metres, with its reason. */
#pragma once

/* A cast stops this far short, so that the side a body is on is never in doubt. At one degree to a
 * wall it still costs under a millimetre of travel. */
#define SKIN 1e-5

/* Surfaces meant to be flush differ by the rounding of their float vertices. A body may graze this
 * deep without being stopped, or it would snag at every seam. */
#define FLUSH 2e-5

/* What doubles lose at Earth's radius. */
#define ROUNDING 2e-9

/* Bodies this near touch, and a contact starts. */
#define TOUCH_GAP 1e-3

/* A contact ends only beyond this gap, so that it does not flicker. */
#define RELEASE_GAP 0.02

/* A torus is a ring of capsules that strays this far from the circle. */
#define TORUS_ERROR 1e-4

/* A character keeps this far from everything, so that its sweeps start clear. */
#define REST_GAP 1e-3

/* How far a gap may be from REST_GAP and still count as resting: under what an eye can see. */
#define REST_PLAY 4e-5
