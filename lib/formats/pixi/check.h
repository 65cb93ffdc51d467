/* What the checks of a PixiJS emitter share. */
#pragma once

#include "formats/pixi/pixi.h"

typedef struct {
    psk_checker *c;
    psk_reporter *out;
    const psk_use *use;
    psk_engine engine;           /* as chosen; PSK_AUTO judges each generation by its own engine */
    bool is_old;                 /* the older fields are read, and not the behaviours */
    pixi_ease ease;              /* the emitter's */
    size_t frames, unknown_keys; /* met so far */
} pixi_checker;

/* check_fields.c: what follows from the rows alone. */
void pixi_check_keys(pixi_checker *k, psk_fields fields, const psk_node *object);
/* `node` is NULL if `object` lacks it. */
void pixi_check_field(pixi_checker *k, const psk_field *field, const psk_node *object,
                      const psk_node *node);

/* check_values.c. Each node may be NULL. */
void pixi_check_color(pixi_checker *k, const psk_node *node, bool is_static);
void pixi_check_blend(pixi_checker *k, const psk_field *field, const psk_node *node);
void pixi_check_texture(pixi_checker *k, const psk_node *node);
void pixi_check_chain(pixi_checker *k, const psk_node *points);
void pixi_check_path(pixi_checker *k, const psk_node *node);

/* check_lists.c: a list that the engine follows over life. Each node may be NULL. */
void pixi_check_list(pixi_checker *k, const psk_node *node, pixi_role role);
void pixi_check_direction(pixi_checker *k, const psk_node *speed);
/* Offers to make a list of one value safe for version 5. */
void pixi_offer_steps(pixi_checker *k, psk_diagnostic *finding, const psk_node *node,
                      const pixi_list *list);

void pixi_check_behaviors(pixi_checker *k, const psk_node *behaviors);
void pixi_check_old(pixi_checker *k, const psk_node *root);
