/* Lowering: passes that take from a played effect what a target cannot hold, and no more.
 *
 * A pass never keeps a value. It derives new values from old ones, so that the old get their fate
 * when the new are written, and it tells the ledger whatever is lost on the way. */
#pragma once

#include "lower/target.h"
#include "model/ledger.h"

struct psk_lowering;

/* How a child starts. All zeros is an effect that is no child. */
typedef struct {
    const struct psk_lowering *parent; /* by psk_steady(), where `from` and `to` differ */
    psk_trigger from, to;              /* in the source, and in the target */
    psk_vector at;                     /* where it stands, if it starts with the emitter */
} psk_start;

typedef struct psk_lowering {
    const psk_target *target;
    bool holds[PSK_PARAM_COUNT];
    psk_scale scale;
    double length_factor; /* by which the effect has been scaled, but not its lines' widths */
    psk_ledger *ledger;   /* or NULL */
    psk_start start;

    const psk_effect *played; /* as it came */
    psk_effect *effect;       /* as the passes so far have left it */
    bool recycles;            /* the source's pool is full, and ends particles early */
    double copies;            /* among which the births of one emitter have been shared out */
} psk_lowering;

/* Runs no pass yet. `rows` are the fields of the target's format. */
psk_lowering psk_start_lowering(const psk_effect *played, const psk_target *target, psk_fields rows,
                                psk_start start);
/* Runs every pass. */
void psk_run_passes(psk_lowering *l);
/* When particles are born, for how long they live and how they move, as psk_steady_target has it.
 * Their look is left as it is, and nothing is marked. */
psk_lowering psk_steady(const psk_effect *played, psk_start start);
/* The same, but their motion is left as it is too, which spares fitting it. */
psk_lowering psk_steady_timing(const psk_effect *played, psk_start start);

/* Where those of an effect's children stand that start with its emitter, if it does not fly. */
psk_vector psk_place_of_children(const psk_effect *played);
/* Of a steady effect: the number born in all, or in one life if emission never stops. */
double psk_births(const psk_effect *steady);
/* Of a steady effect: the most that are alive at once. */
double psk_most_alive(const psk_effect *steady);
/* Whether two numbers differ by more than the digits that a derived value is written with. */
bool psk_differs(double a, double b);

/* A life of more ticks than this is not much changed by a tick more or less. */
enum { PSK_FEW_TICKS = 10 };

/* Reasons that several targets give. */
#define PSK_FLATTENED "projected onto the screen, so its depth is lost"
#define PSK_LINE_AS_SPRITE "each line becomes a sprite of its width"
