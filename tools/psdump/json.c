/* psjson, with what psdump knows besides under "info". */
#include "psdump/values.h"

#include "base/number.h"
#include "formats/psjson/psjson.h"

static void put_origins(psk_json_tree json, const psdump_emitter *emitter)
{
    PSK_EACH_PARAM (param)
        if (psdump_value_of(emitter, param))
            psk_json_string(json, psk_params[param].name,
                            psk_origin_names[psdump_value_of(emitter, param)->origin]);
    PSK_EACH (extra, emitter->stated->extras)
        psk_json_string(
            json, psk_sprintf(emitter->arena, "%s.%s", emitter->stated->dialect->name, extra->key),
            psk_origin_names[extra->value->origin]);
}

/* A child's own values are not in its parent's psjson, so for a child this has them all. */
static void put_other_values(psk_json_tree json, const psdump_emitter *emitter)
{
    bool is_child = *emitter->label != '\0';
    const char *whole = emitter->is_unloaded ? "overrides" : "merged";
    psk_json_tree values = psk_json_object(json, is_child ? whole : "implied");

    PSK_EACH_PARAM (param)
        if (psdump_value_of(emitter, param) && (is_child || !emitter->stated->values[param]))
            psjson_put_value(values, psk_params[param].name, psdump_value_of(emitter, param));
}

static void put_derived(psk_json_tree json, const psdump_emitter *emitter)
{
    psk_summary summary = psdump_summary_of(emitter);
    json.digits = PSK_DIGITS_DERIVED;
    psk_json_number(json, "alive", summary.alive);
    psk_json_number(json, "duration", summary.duration);
    psk_json_number(json, "reach", summary.reach);
}

static void put_ignored(psk_json_tree json, const psdump_emitter *emitter)
{
    PSK_EACH_PARAM (param)
        psk_json_optional(json, psk_params[param].name, psdump_why_ignored(emitter, param));
}

static void put_info(psk_json_tree json, const psdump_emitter *emitter)
{
    put_derived(psk_json_object(json, "derived"), emitter);
    put_ignored(psk_json_object(json, "ignored"), emitter);
    put_other_values(json, emitter);
    put_origins(psk_json_object(json, "origins"), emitter);

    psk_json_tree children = psk_json_array(json, "children");
    psdump_emitter child;

    for (size_t i = 0; i < emitter->stated->children.count; i++) {
        if (psdump_shown_child(emitter, i, &child)) {
            psk_json_tree item = psk_json_object(children, NULL);

            psk_json_string(item, "child", child.label);
            put_info(item, &child);
        }
    }
}

static void put_sample(psk_json_tree json, const psdump_sample *sample)
{
    json.digits = PSK_DIGITS_DERIVED;
    psk_json_number(json, "time", sample->time);
    psk_json_number(json, "alive", sample->moment.alive);
    psk_json_numbers(json, "centre", sample->moment.centre, 3);
    psk_json_number(json, "spread", sample->moment.spread);
    psk_json_number(json, "size", sample->moment.size);
    psk_json_numbers(json, "color", sample->moment.color, 4);
}

void psdump_put_json(psk_text *out, const psdump_emitter *emitter, const psdump_samples *samples,
                     bool one_line)
{
    psk_json_tree json = psjson_tree_of(emitter->arena, emitter->stated);
    psk_json_tree info = psk_json_object(json, "info");

    psk_json_string(info, "path", emitter->file);

    psk_json_tree users = psk_json_array(info, "used_by");

    PSK_EACH (user, emitter->used_by)
        psk_json_string(users, NULL, *user);
    put_info(info, emitter);
    if (samples->count > 0) {
        psk_json_tree simulation = psk_json_array(info, "simulation");

        PSK_EACH (sample, *samples)
            put_sample(psk_json_object(simulation, NULL), sample);
    }
    psk_put_json(&(psk_json){ .out = out, .one_line = one_line }, json);
}
