/* The tables for people. */
#include "psdump/values.h"

#include "base/number.h"
#include "sim/flight.h"

#include <math.h>

enum { GROUP_WIDTH = 12, NAME_WIDTH = 21, VALUE_WIDTH = 32 };

typedef struct {
    psk_text *out;
    const psdump_emitter *emitter;
    bool color;
    const char *group; /* until its first row has shown it */
} table;

static void put_cell(psk_text *out, const char *text, size_t width)
{
    size_t before = out->size;

    cli_put_safe(out, text);

    size_t length = psk_utf8_length(psk_string(out) + before, out->size - before);

    if (width > 0)
        psk_put_repeated(out, ' ', length < width ? width - length : 2);
}

static void put_row(table *t, const char *name, const char *value, const char *remark)
{
    psk_put(t->out, "  ");
    put_cell(t->out, t->group, GROUP_WIDTH);
    put_cell(t->out, name, NAME_WIDTH);
    put_cell(t->out, value, *remark ? VALUE_WIDTH : 0);
    psk_put(t->out, t->color ? "\033[2m" : "");
    put_cell(t->out, remark, 0);
    psk_put(t->out, t->color ? "\033[0m\n" : "\n");
    t->group = "";
}

typedef enum {
    NO_ROW,
    IN_ITS_GROUP,
    AMONG_DEFAULTS, /* it is in force, but changes nothing */
    AMONG_HABITS,   /* the fine points of how the engine steps, which no author can change */
} placing;

static placing placing_of(const psdump_emitter *e, psk_param param)
{
    const psk_value *value = psdump_value_of(e, param);

    if (!value)
        return NO_ROW;
    if (psk_is_written(value))
        return IN_ITS_GROUP;
    if (value->idle)
        return value->origin != PSK_FROM_ENGINE && e->played->values[param] == value
                   ? AMONG_DEFAULTS
                   : NO_ROW;
    return value->origin == PSK_FROM_ENGINE && psk_params[param].since > 1 ? AMONG_HABITS
                                                                           : IN_ITS_GROUP;
}

/* A spread shares the row of its middle only if that row's remark is true of both. */
static bool is_folded(const psdump_emitter *e, psk_param spread)
{
    psk_param middle = psk_middle_of(spread);

    if (placing_of(e, spread) != IN_ITS_GROUP || placing_of(e, middle) != IN_ITS_GROUP)
        return false;
    return psdump_value_of(e, spread)->origin == psdump_value_of(e, middle)->origin &&
           !psdump_why_ignored(e, spread) && !psdump_why_ignored(e, middle);
}

static const char *remark_on(const psdump_emitter *e, psk_param param)
{
    const char *origin = psk_origin_names[psdump_value_of(e, param)->origin];
    const char *why = psdump_why_ignored(e, param);

    return why ? psk_concat(e->arena, origin, "; ignored: ", why) : origin;
}

static void put_parameter(table *t, psk_param param, placing wanted)
{
    const psdump_emitter *e = t->emitter;
    const psk_field *field = &psk_params[param];
    const psk_value *value = psdump_value_of(e, param);
    const psk_value *spread = psdump_value_of(e, field->spread);
    psk_text text = { .arena = e->arena };

    if (placing_of(e, param) != wanted || is_folded(e, param))
        return;
    psk_put(&text, psk_show_value(e->arena, value, PSK_DIGITS_DERIVED));
    if (is_folded(e, field->spread) && !spread->idle)
        psk_putf(&text, " ± %s", psk_show_value(e->arena, spread, PSK_DIGITS_DERIVED));
    if (field->unit && isfinite(value->n[0]))
        psk_putf(&text, " %s", psdump_unit_of(e->played, param));
    if (field->type == PSK_TYPE_COLOR && param != PSK_COLOR_SPREAD)
        psk_putf(&text, "  #%02x%02x%02x", psk_to_byte(value->n[0]), psk_to_byte(value->n[1]),
                 psk_to_byte(value->n[2]));
    put_row(t, field->name, psk_string(&text), remark_on(e, param));
}

static void put_apart(table *t, const char *group, placing wanted)
{
    t->group = group;
    PSK_EACH_PARAM (param)
        put_parameter(t, param, wanted);
}

static void put_extras(table *t)
{
    const psk_effect *stated = t->emitter->stated;

    t->group = stated->dialect ? stated->dialect->name : "";
    PSK_EACH (extra, stated->extras)
        put_row(t, extra->key,
                psk_sprintf(t->out->arena, "%.200s",
                            psk_show_value(t->out->arena, extra->value, PSK_DIGITS_DERIVED)),
                psk_origin_names[extra->value->origin]);
    t->group = "children";
    PSK_EACH (child, stated->children)
        put_row(t,
                psk_sprintf(t->out->arena, "%s %s", child->trigger == PSK_AT_DEATH ? "at" : "with",
                            psk_trigger_names[child->trigger]),
                child->path ? child->path : "in this file",
                child->merged ? "" : "cannot be loaded");
}

static void put_heading(psk_text *out, const psdump_emitter *e, bool color)
{
    const psk_effect *stated = e->stated;

    psk_put(out, color ? "\033[1m" : "");
    cli_put_safe(out, *e->label ? psk_sprintf(e->arena, "%s > %s", e->file, e->label) : e->file);
    psk_put(out, color ? "\033[0m" : "");
    if (e->is_unloaded) {
        psk_put(out, ": cannot be loaded, so these are only its overrides\n");
        return;
    }
    psk_putf(out, ": %s%seffect from %s%s\n", stated->kind ? psk_kind_names[stated->kind] : "",
             stated->kind ? " " : "", stated->dialect ? stated->dialect->title : "psjson",
             stated->engine ? psk_concat(e->arena, ", for ", psk_engine_titles[stated->engine], "")
                            : "");
}

static void put_summary(table *t)
{
    psk_summary summary = psdump_summary_of(t->emitter);
    const psdump_emitter *emitter = t->emitter;
    psk_arena *arena = emitter->arena;

    put_row(t, "particles alive", psk_digits(summary.alive, summary.alive < 1000 ? 3 : 4).text,
            summary.is_capped ? "estimated, since the simulation is capped" : "derived");
    put_row(t, "total duration",
            isinf(summary.duration)
                ? "for ever"
                : psk_sprintf(arena, "%s s", psk_digits(summary.duration, 3).text),
            psk_acts(emitter->played, PSK_TRAJECTORY)
                ? psk_sprintf(arena, "derived, for a flight of %g units", PSK_FLIGHT_DISTANCE)
                : "derived");
    put_row(t, "reach", psk_sprintf(arena, "%s units", psk_digits(summary.reach, 3).text),
            "derived");
    PSK_EACH (user, emitter->used_by)
        put_row(t, user == emitter->used_by.items ? "used by" : "", *user, "");
}

void psdump_put_table(psk_text *out, const psdump_emitter *emitter, bool color)
{
    table t = { .out = out, .emitter = emitter, .color = color, .group = "in short" };
    psdump_emitter child;

    put_heading(out, emitter, color);
    if (!emitter->is_unloaded)
        put_summary(&t);
    PSK_EACH_FIELD (group, psk_param_groups) {
        t.group = group->name;
        PSK_EACH_PARAM (param)
            if (psk_group_of(param) == group)
                put_parameter(&t, param, IN_ITS_GROUP);
    }
    put_apart(&t, "defaults", AMONG_DEFAULTS);
    put_apart(&t, "habits", AMONG_HABITS);
    put_extras(&t);
    for (size_t i = 0; i < emitter->stated->children.count; i++) {
        if (psdump_shown_child(emitter, i, &child)) {
            psk_put_char(out, '\n');
            psdump_put_table(out, &child, color);
        }
    }
}

void psdump_put_sample_table(psk_text *out, const psdump_emitter *emitter,
                             const psdump_samples *samples)
{
    put_heading(out, emitter, false);
    psk_putf(out, "%8s %8s %9s %8s %8s %8s %7s %6s %6s %6s %6s\n", "time", "alive", "centre x", "y",
             "z", "spread", "size", "red", "green", "blue", "alpha");
    PSK_EACH (sample, *samples) {
        const psk_moment *m = &sample->moment;

        psk_putf(out, "%8s %8.0f", psk_digits(sample->time, PSK_DIGITS_DERIVED).text, m->alive);
        if (m->alive > 0)
            psk_putf(out, " %9.3f %8.3f %8.3f %8.3f %7.3f %6.2f %6.2f %6.2f %6.2f", m->centre[0],
                     m->centre[1], m->centre[2], m->spread, m->size, m->color[0], m->color[1],
                     m->color[2], m->color[3]);
        psk_put_char(out, '\n');
    }
}
