/* From a txt document to a stated effect, and what the engine makes of that. */
#include "formats/txt/txt.h"

#include <math.h>

static void store(psk_checker *c, psk_effect *effect, const psk_field *field, psk_value value,
                  psk_value range)
{
    if (txt_is_attachment(field)) {
        psk_child *child = psk_add_child(effect, value.text, PSK_WITH_PARTICLE, value.node);
        psk_value named = *child->reference;

        named.name = field->name;
        child->reference = psk_copy(c->arena, &named, sizeof named);
        return;
    }
    if (field->param == PSK_DURATION && value.n[0] == 0)
        value.n[0] = INFINITY;
    if (value.curve) {
        psk_curve *curve = psk_scaled_curve(c->arena, value.curve, 1);

        curve->value_jitter = range.n[0];
        curve->time_jitter = range.n[1];
        value.curve = curve;
    }
    psk_store(effect, field, field->name, value, c->scale);
    if (range.node && !value.curve) {
        psk_field row = txt_range_field(c->arena, field);

        psk_store(effect, &row, row.name, range, c->scale);
    }
}

void txt_lift(psk_checker *c, const psk_use *use, psk_effects *effects)
{
    psk_document *document = use->document;
    psk_effect *effect = psk_effect_new(c->arena, &psk_txt);
    const psk_node **last = PSK_ARRAY(c->arena, const psk_node *, psk_txt.fields.count);
    psk_value value;
    psk_value range;

    PSK_EACH_CHILD (node, document->root) {
        const psk_field *field = node->kind == PSK_NODE_ELEMENT ? txt_field(node->name) : NULL;
        const psk_node **slot = field ? &last[field - psk_txt.fields.rows] : NULL;

        if (!slot)
            psk_leave_ignored(effect, *node->name ? node->name : "text",
                              (psk_place){ document, node->span }, "the engine does not read it");
        else if (*slot)
            psk_leave_ignored(effect, field->name, (psk_place){ document, (*slot)->span },
                              "a later one replaces it");
        if (slot)
            *slot = node;
    }
    for (size_t i = 0; i < psk_txt.fields.count; i++)
        if (last[i] && txt_parse_statement(c, &psk_txt.fields.rows[i], last[i], &value, &range))
            store(c, effect, &psk_txt.fields.rows[i], value, range);
    psk_leave_comments(effect, document);
    PSK_PUSH(c->arena, *effects, effect);
}

void txt_interpret(psk_effect *effect, const psk_effect *parent, psk_scale scale)
{
    bool measured = effect->texture_width > 0 && effect->texture_height > 0;
    double pixels = measured ? effect->texture_width : TXT_IMAGE_PIXELS;

    (void)parent;
    PSK_EACH_FIELD (field, psk_txt.fields)
        psk_store_fallback(effect, field, field->name, scale);
    if (!effect->values[PSK_SIZE])
        psk_set(effect, PSK_SIZE,
                (psk_value){ .n = { pixels / scale.pixels_per_unit },
                             .name = "image size",
                             .origin = measured ? PSK_FROM_ENGINE : PSK_FROM_ASSUMPTION,
                             .written = psk_sprintf(effect->arena, "%g pixels", pixels) });
    if (measured)
        psk_derive(effect, PSK_ASPECT, effect->texture_height / pixels, NULL);
    if (effect->values[PSK_POOL])
        psk_derive(effect, PSK_WHEN_FULL, PSK_PAUSE, NULL);
    if (isfinite(psk_number(effect, PSK_DURATION)))
        psk_derive(effect, PSK_CUT_OFF, 1, effect->values[PSK_DURATION]);
}
