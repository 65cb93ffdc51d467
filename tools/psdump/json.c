/* psjson, with what psdump knows besides under "info". */
#include "psdump/psdump.h"

#include "core/number.h"
#include "formats/psjson/psjson.h"

static void put_origins(psk_json *json, const psdump_emitter *emitter)
{
    psk_json_object(json, "origins");
    for (psk_param param = PSK_RATE; param < PSK_PARAM_COUNT; param++)
        if (psdump_value_of(emitter, param))
            psk_json_string(json, psk_params[param].name,
                            psk_origin_names[psdump_value_of(emitter, param)->origin]);
    PSK_EACH (extra, emitter->stated->extras)
        psk_json_string(
            json, psk_sprintf(emitter->arena, "%s.%s", emitter->stated->dialect->name, extra->key),
            psk_origin_names[extra->value->origin]);
    psk_json_end_object(json);
}

/* A child's own values are not in its parent's psjson, so for a child this has them all. */
static void put_other_values(psk_json *json, const psdump_emitter *emitter)
{
    bool is_child = *emitter->label != '\0';

    psk_json_object(json, is_child ? "merged" : "implied");
    for (psk_param param = PSK_RATE; param < PSK_PARAM_COUNT; param++)
        if (psdump_value_of(emitter, param) && (is_child || !emitter->stated->values[param]))
            psjson_put_value(json, psk_params[param].name, psdump_value_of(emitter, param));
    psk_json_end_object(json);
}

static void put_info(psk_json *json, const psdump_emitter *emitter)
{
    psdump_emitter child;

    psk_json_object(json, "derived");
    json->digits = PSK_DIGITS_DERIVED;
    psk_json_number(json, "alive", emitter->alive);
    psk_json_number(json, "duration", emitter->duration);
    psk_json_number(json, "reach", emitter->reach);
    json->digits = 0;
    psk_json_end_object(json);
    put_other_values(json, emitter);
    put_origins(json, emitter);
    psk_json_array(json, "children");
    for (size_t i = 0; i < emitter->stated->children.count; i++) {
        if (psdump_child_of(emitter, i, &child)) {
            psk_json_object(json, NULL);
            psk_json_string(json, "child", child.label);
            put_info(json, &child);
            psk_json_end_object(json);
        }
    }
    psk_json_end_array(json);
}

static void put_samples(psk_json *json, const psdump_samples *samples)
{
    json->digits = PSK_DIGITS_DERIVED;
    psk_json_array(json, "simulation");
    PSK_EACH (sample, *samples) {
        psk_json_object(json, NULL);
        psk_json_number(json, "time", sample->time);
        psk_json_number(json, "alive", sample->moment.alive);
        psk_json_numbers(json, "centre", sample->moment.centre, 3);
        psk_json_number(json, "spread", sample->moment.spread);
        psk_json_number(json, "size", sample->moment.size);
        psk_json_numbers(json, "color", sample->moment.color, 4);
        psk_json_end_object(json);
    }
    psk_json_end_array(json);
}

void psdump_put_json(psk_text *out, const psdump_emitter *emitter, const psdump_samples *samples,
                     bool one_line)
{
    psk_json json = { .out = out, .one_line = one_line };

    psk_json_object(&json, NULL);
    psjson_put_effect(&json, emitter->stated);
    psk_json_object(&json, "info");
    psk_json_string(&json, "path", emitter->file);
    put_info(&json, emitter);
    if (samples->count > 0)
        put_samples(&json, samples);
    psk_json_end_object(&json);
    psk_json_end_object(&json);
}
