/* How long two moving pieces are sure to keep apart along an axis. */
#pragma once
#include "collide/motion.h"

/* A piece at time 0, and how it moves by time 1. */
typedef struct {
    const Convex *piece;
    const Motion *motion;
    bool is_sheet; /* its whole shape is flat, so that no other piece guards it */
} MovingPiece;

/* A moving piece at some time, with its motion from then on. */
typedef struct {
    Convex piece;
    Motion motion;
    Vec3 drift[3];
} Snapshot;

void take_snapshot(const MovingPiece *moving, double time, Snapshot *snapshot);

/* For how long their separation along `normal` stays at `level` or more. Good for up to `span`. */
double time_while_turning(const Snapshot *a, const Snapshot *b, Vec3 normal, double level,
                          double span);

/* Whether their separation along `axis` stays at `level` or more from `time` to 1. */
bool pieces_stay_apart(const MovingPiece *a, const MovingPiece *b, Vec3 axis, double level,
                       double time);

/* Of the material at `point` of the piece, per unit of time. */
Vec3 piece_velocity(const MovingPiece *moving, Vec3 point, double time);
