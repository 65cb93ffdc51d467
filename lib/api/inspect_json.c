/* psjson, with what is known besides under "info". */
#include "api/details.h"
#include "base/number.h"
#include "compare/cost.h"
#include "shared/format.h"
#include "shared/psjson_writer.h"

/* A child's own values are not in its parent's psjson, so for a child this has them all. */
static void put_values(psk_json_tree json, const psk_detailed *d)
{
    bool is_child = *d->shown.child != '\0';
    const char *whole = d->shown.played ? "merged" : "overrides";
    psk_json_tree values = psk_json_object(json, is_child ? whole : "implied");
    psk_json_tree origins = psk_json_object(json, "origins");

    PSK_EACH_PARAM (param) {
        const psk_value *stated = d->stated->values[param];
        const psk_value *value = stated ? stated : d->played->values[param];

        if (value && (is_child || !stated))
            psjson_put_value(values, psk_params[param].name, value);
        if (value)
            psk_json_string(origins, psk_params[param].name, psk_origin_names[value->origin]);
    }
    PSK_EACH (extra, d->stated->extras)
        psk_json_string(origins, psk_concat(json.arena, d->shown.format, ".", extra->key),
                        psk_origin_names[extra->value->origin]);
}

static void put_derived(psk_json_tree json, psk_summary summary)
{
    json.digits = PSK_DIGITS_DERIVED;
    psk_json_number(json, "alive", summary.alive);
    psk_json_number(json, "duration", summary.duration);
    psk_json_number(json, "reach", summary.reach);
}

static void put_info(psk_json_tree json, const psk_details *details)
{
    put_derived(psk_json_object(json, "derived"), psk_figures_of(json.arena, details->played));

    psk_json_tree ignored = psk_json_object(json, "ignored");

    for (size_t i = 0; i < details->parameter_count; i++)
        psk_json_optional(ignored, details->parameters[i].name, details->parameters[i].ignored);
    put_values(json, (const psk_detailed *)details);

    psk_json_tree children = psk_json_array(json, "children");

    for (size_t i = 0; i < details->child_count; i++) {
        const psk_details *child = details->children[i].details;

        if (child) {
            psk_json_tree item = psk_json_object(children, NULL);

            psk_json_string(item, "child", child->child);
            put_info(item, child);
        }
    }
}

static void put_cue(psk_json_tree json, const psk_cue *cue)
{
    psk_json_string(json, "used_by", cue->referrer);
    psk_put_facts(psk_json_object(json, "owner"), psk_facts_of_owner(json.arena, &cue->owner), 1);
    psk_put_facts(json, psk_facts_of_cue(json.arena, cue), 1);
}

static void put_sample(psk_json_tree json, const psk_sample *sample)
{
    json.digits = PSK_DIGITS_DERIVED;
    psk_json_number(json, "time", sample->time);
    psk_json_number(json, "alive", sample->alive);
    psk_json_numbers(json, "centre", sample->centre, 3);
    psk_json_number(json, "spread", sample->spread);
    psk_json_number(json, "size", sample->size);
    psk_json_numbers(json, "color", sample->color, 4);
}

const char *psk_json_of_inspection(psk_arena *arena, const psk_inspection *effect, psk_cues cues,
                                   bool one_line)
{
    psk_text out = { .arena = arena };
    psk_json_tree json = psjson_tree_of(arena, ((const psk_detailed *)effect->details)->stated);
    psk_json_tree info = psk_json_object(json, "info");

    psk_json_string(info, "path", effect->path);

    psk_json_tree used_by = psk_json_array(info, "used_by");

    for (size_t i = 0; i < effect->used_by_count; i++)
        psk_json_string(used_by, NULL, effect->used_by[i]);
    if (cues.count > 0) {
        psk_json_tree list = psk_json_array(info, "events");

        PSK_EACH (cue, cues)
            put_cue(psk_json_object(list, NULL), cue);
    }
    put_info(info, effect->details);
    if (effect->sample_count > 0) {
        psk_json_tree simulation = psk_json_array(info, "simulation");

        for (size_t i = 0; i < effect->sample_count; i++)
            put_sample(psk_json_object(simulation, NULL), &effect->samples[i]);
    }
    psk_put_json(&(psk_json){ .out = &out, .one_line = one_line }, json);
    return psk_string(&out);
}
