/* The tables for people. */
#include "psdump/psdump.h"

#include "base/number.h"

#include <math.h>

enum { GROUP_WIDTH = 12, NAME_WIDTH = 21, VALUE_WIDTH = 32 };

typedef struct {
    psk_text *out;
    const psk_details *details;
    bool color;
    size_t name_width;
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
    put_cell(t->out, name, t->name_width);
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

static placing placing_of(const psk_property *p)
{
    const psk_datum *value = p ? psdump_value_of(p) : NULL;

    if (!value)
        return NO_ROW;
    if (value->is_written)
        return IN_ITS_GROUP;

    bool is_engines = psk_equal(value->origin, "engine");

    if (value->is_idle)
        return !is_engines && p->played == value ? AMONG_DEFAULTS : NO_ROW;
    /* Version 2 of psjson added only habits. Those of later versions are all switches. */
    bool is_habit = p->since == 2 || (p->since > 2 && p->form == PSK_AS_BOOL);

    return is_engines && is_habit ? AMONG_HABITS : IN_ITS_GROUP;
}

/* A spread shares the row of its middle only if that row's remark is true of both. */
static bool is_folded(const psk_property *spread)
{
    if (placing_of(spread) != IN_ITS_GROUP || placing_of(spread->middle) != IN_ITS_GROUP)
        return false;
    return psk_equal(psdump_value_of(spread)->origin, psdump_value_of(spread->middle)->origin) &&
           !spread->ignored && !spread->middle->ignored;
}

static size_t name_width_for(const psk_details *details)
{
    size_t width = NAME_WIDTH;

    for (size_t i = 0; i < details->parameter_count; i++) {
        const psk_property *p = &details->parameters[i];

        if (placing_of(p) != NO_ROW && !is_folded(p) && strlen(p->name) >= width)
            width = strlen(p->name) + 2;
    }
    return width;
}

static void put_parameter(table *t, const psk_property *p)
{
    psk_arena *arena = t->out->arena;
    const psk_datum *value = psdump_value_of(p);
    const double *n = value->numbers;
    psk_text text = { .arena = arena };

    psk_put(&text, value->shown);
    if (is_folded(p->spread) && !psdump_value_of(p->spread)->is_idle)
        psk_putf(&text, " ± %s", psdump_value_of(p->spread)->shown);
    if (p->unit && isfinite(n[0]))
        psk_putf(&text, " %s", p->unit);
    if (p->form == PSK_AS_NUMBERS && p->width == 4 && !p->middle)
        psk_putf(&text, "  #%02x%02x%02x", psk_to_byte(n[0]), psk_to_byte(n[1]), psk_to_byte(n[2]));
    put_row(t, p->name, psk_string(&text),
            p->ignored ? psk_concat(arena, value->origin, "; ignored: ", p->ignored)
                       : value->origin);
}

static void put_group(table *t, const char *group, placing wanted)
{
    t->group = group;
    for (size_t i = 0; i < t->details->parameter_count; i++) {
        const psk_property *p = &t->details->parameters[i];

        if (placing_of(p) == wanted && !is_folded(p) &&
            (wanted != IN_ITS_GROUP || psk_equal(p->group, group)))
            put_parameter(t, p);
    }
}

static void put_extras(table *t)
{
    t->group = t->details->format ? t->details->format : "";
    for (size_t i = 0; i < t->details->extra_count; i++) {
        const psk_property *extra = &t->details->extras[i];

        put_row(t, extra->name, psk_sprintf(t->out->arena, "%.200s", extra->stated->shown),
                extra->stated->origin);
    }
    t->group = "children";
    for (size_t i = 0; i < t->details->child_count; i++) {
        const psk_child_details *child = &t->details->children[i];
        const char *when = psk_is_one_of(child->trigger, "death arrival") ? "at" : "with";

        put_row(t, psk_concat(t->out->arena, when, " ", child->trigger),
                child->path ? child->path : "in this file",
                child->is_loaded ? "" : "cannot be loaded");
    }
}

static void put_heading(psk_text *out, const char *path, const psk_details *d, bool color)
{
    psk_put(out, color ? "\033[1m" : "");
    cli_put_safe(out, psk_concat(out->arena, path, *d->child ? " > " : "", d->child));
    psk_put(out, color ? "\033[0m" : "");
    if (!d->played) {
        psk_put(out, ": cannot be loaded, so these are only its overrides\n");
        return;
    }
    psk_putf(out, ": %s%seffect from %s", d->kind ? d->kind : "", d->kind ? " " : "",
             d->format_title ? d->format_title : "psjson");
    if (d->engine_title)
        psk_putf(out, ", for %s", d->engine_title);
    psk_put_char(out, '\n');
}

static void put_summary(table *t)
{
    psk_arena *arena = t->out->arena;
    psk_summary summary = psdump_summary_of(arena, t->details);

    put_row(t, "particles alive", psk_digits(summary.alive, summary.alive < 1000 ? 3 : 4).text,
            summary.is_capped ? "estimated, since the simulation is capped" : "derived");
    put_row(t, "total duration",
            isinf(summary.duration)
                ? "for ever"
                : psk_sprintf(arena, "%s s", psk_digits(summary.duration, 3).text),
            t->details->flight > 0
                ? psk_sprintf(arena, "derived, for a flight of %g units", t->details->flight)
                : "derived");
    put_row(t, "reach", psk_sprintf(arena, "%s units", psk_digits(summary.reach, 3).text),
            "derived");
}

static void put_event(table *t, const psk_event_details *event)
{
    psk_arena *arena = t->out->arena;

    t->group = "when";
    put_row(t, "event", event->label, event->used_by);
    for (size_t i = 0; i < event->fact_count; i++) {
        const psk_property *fact = &event->facts[i];
        const char *value = fact->stated->shown;

        put_row(t, fact->name, fact->unit ? psk_concat(arena, value, " ", fact->unit) : value, "");
    }
}

void psdump_put_table(psk_text *out, const psk_inspection *effect, const psk_details *details,
                      bool color)
{
    table t = { .out = out,
                .details = details,
                .color = color,
                .name_width = name_width_for(details),
                .group = "in short" };

    put_heading(out, effect->path, details, color);
    if (details->played)
        put_summary(&t);
    for (size_t i = 0; i < effect->used_by_count && !*details->child; i++)
        put_row(&t, i == 0 ? "used by" : "", effect->used_by[i], "");
    for (size_t i = 0; psk_group_name(i); i++)
        put_group(&t, psk_group_name(i), IN_ITS_GROUP);
    put_group(&t, "defaults", AMONG_DEFAULTS);
    put_group(&t, "habits", AMONG_HABITS);
    put_extras(&t);
    for (size_t i = 0; i < effect->event_count && !*details->child; i++)
        put_event(&t, &effect->events[i]);
    for (size_t i = 0; i < details->child_count; i++) {
        if (details->children[i].details) {
            psk_put_char(out, '\n');
            psdump_put_table(out, effect, details->children[i].details, color);
        }
    }
}

void psdump_put_sample_table(psk_text *out, const psk_inspection *effect)
{
    put_heading(out, effect->path, effect->details, false);
    psk_putf(out, "%8s %8s %9s %8s %8s %8s %7s %6s %6s %6s %6s\n", "time", "alive", "centre x", "y",
             "z", "spread", "size", "red", "green", "blue", "alpha");
    for (size_t i = 0; i < effect->sample_count; i++) {
        const psk_sample *m = &effect->samples[i];

        psk_putf(out, "%8s %8.0f", psk_digits(m->time, PSK_DIGITS_DERIVED).text, m->alive);
        if (m->alive > 0)
            psk_putf(out, " %9.3f %8.3f %8.3f %8.3f %7.3f %6.2f %6.2f %6.2f %6.2f", m->centre[0],
                     m->centre[1], m->centre[2], m->spread, m->size, m->color[0], m->color[1],
                     m->color[2], m->color[3]);
        psk_put_char(out, '\n');
    }
}
