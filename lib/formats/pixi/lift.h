/* What the lifting of behaviours and of the older fields share. */
#pragma once

#include "formats/pixi/pixi.h"

typedef struct {
    psk_arena *arena;
    psk_effect *effect;
    double unit;       /* of a pixel */
    const char *owner; /* the type of the behaviour that is being lifted, or NULL */
} pixi_lifter;

/* A value that is named after `node`. With NULL it is the engine's default. */
psk_value pixi_value_at(const pixi_lifter *l, const psk_node *node);
void pixi_set(const pixi_lifter *l, psk_param param, const psk_node *node, double number);
/* From two ends in the file's unit, which `factor` changes to the effect's. */
void pixi_set_range(const pixi_lifter *l, psk_param param, const psk_node *node,
                    const double ends[2], double factor);
void pixi_set_text_extra(const pixi_lifter *l, const char *key, const psk_node *node,
                         const char *text);
/* Keeps `node`, which may be NULL, as an extra. */
void pixi_carry(const pixi_lifter *l, const char *key, const psk_node *node);
/* The same for what the engine ignores, under its own name. */
void pixi_carry_unread(const pixi_lifter *l, const psk_node *node);
/* The same for each key, at any depth, that `fields` do not have. */
void pixi_carry_unknown(const pixi_lifter *l, const char *prefix, psk_fields fields,
                        const psk_node *object);

/* These are false, and set nothing, if the engine could make no sense of the values. */

bool pixi_lift_list(const pixi_lifter *l, pixi_role role, const psk_node *node,
                    const pixi_list *list, double multiplier);
bool pixi_lift_chain(const pixi_lifter *l, const psk_node *points);

void pixi_lift_vector(const pixi_lifter *l, psk_param param, const psk_node *node);
void pixi_lift_rect(const pixi_lifter *l, const psk_node *rect);
/* `inner` and `outward` may be NULL. */
void pixi_lift_ring(const pixi_lifter *l, const psk_node *ring, const psk_node *radius,
                    const psk_node *inner, const psk_node *outward);
void pixi_lift_burst(const pixi_lifter *l, const psk_node *burst, const psk_node *start,
                     const psk_node *spacing);
/* After the shape. `node` is NULL if nothing turns a particle at birth. */
void pixi_lift_aim(const pixi_lifter *l, const psk_node *node, double least, double most);
void pixi_lift_blend(const pixi_lifter *l, const psk_node *node);

void pixi_lift_behaviors(pixi_lifter *l, const psk_node *behaviors);
void pixi_lift_old(const pixi_lifter *l, const psk_node *root);
