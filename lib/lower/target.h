/* What a target holds. Its entry alone decides what the lowering passes take away. */
#pragma once

#include "model/effect.h"

typedef struct psk_target {
    /* It holds the parameters of those rows of its format that this engine reads in this kind of
     * effect, with `also` and without `lacks`. Either list may be NULL. */
    psk_engine engine;
    psk_kind kind;
    const psk_param *also, *lacks;

    unsigned shapes, blends; /* PSK_BIT() of each */
    bool loses_offset;       /* it can write an offset, but its games do not act on that */
    bool is_flat;            /* it has only the plane of the screen */

    double tick;         /* lives and delays are whole ticks of this length; 0 if they are not */
    bool skips;          /* a particle lives about a tick longer than it is told to */
    double life_falloff; /* by which the engine shortens lives, whatever the file says */
    double pool;         /* the most that are alive at once; 0 for no limit */
    psk_when_full when_full; /* of the pool, if it holds PSK_POOL */
    bool cuts_off;           /* the emitter takes its particles with it when it ends */

    psk_fade fade;
    bool takes_image_shape;  /* a sprite has the proportions of its texture */
    bool faces_launch_alone; /* a sprite cannot follow its flight, nor add an angle to its facing */
    bool has_only_life_curves; /* colour and size change by curves over life, and in no other way */
    bool has_byte_colors;
    bool overflows_colors; /* it does not clamp them */

    psk_trigger starts_children;
    const struct psk_target *child; /* what a child holds, if that is not the same */
} psk_target;

/* The least that describes any effect: a steady rate, a range of lives, and uniform ranges of
 * position, velocity and acceleration. It needs no rows. */
extern const psk_target psk_steady_target;
