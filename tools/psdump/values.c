/* Chooses which of an emitter's values get a row, and in which group. */
#include "base/map.h"
#include "base/number.h"
#include "psdump/rows.h"

#include <math.h>

/* If they are written, these have a row whatever their value. */
#define ESSENTIALS "rate gap life shape heading size color texture blend"

typedef enum {
    NO_ROW,
    IN_ITS_GROUP,
    AMONG_NEUTRAL,  /* it is written, but is what it would be anyway */
    AMONG_DEFAULTS, /* it is in force, but changes nothing */
    AMONG_QUIRKS,   /* the fine points of how the engine steps */
} placing;

typedef struct {
    psk_arena *arena;
    psdump_rows *rows;
    const psk_details *details;
    bool is_verbose;
} lister;

static bool is_from(const psk_datum *value, const char *origin)
{
    return psk_equal(value->origin, origin);
}

static bool is_extra(const psk_property *p)
{
    return p->since == 0;
}

static placing verbose_placing(const psk_property *p)
{
    const psk_datum *value = psdump_value_of(p);

    if (!value)
        return NO_ROW;
    if (value->is_written || is_extra(p))
        return IN_ITS_GROUP;
    if (value->is_idle)
        return !is_from(value, "engine") && p->played == value ? AMONG_DEFAULTS : NO_ROW;
    return value->is_quirk ? AMONG_QUIRKS : IN_ITS_GROUP;
}

/* What the author wrote, or else what the engine plays; or NULL. */
static const psk_datum *value_in_force(const psk_property *p)
{
    return p->stated && !p->ignored && (p->stated->is_written || is_extra(p)) ? p->stated
                                                                              : p->played;
}

/* Whether the engine's own value for a parameter is worth a row. */
static bool matters(const psk_datum *value)
{
    return !value->is_idle && !value->is_fine_point;
}

/* The played parameter that the engine makes of an extra, or NULL. */
static const psk_property *outcome_of(const psk_details *details, const psk_property *extra)
{
    for (const psk_property *p = details->parameters;
         p < details->parameters + details->parameter_count; p++)
        for (size_t i = 0; p->played && !p->played->is_idle && i < p->played->cause_count; i++)
            if (psk_equal(p->played->causes[i]->source_name, extra->stated->source_name))
                return p;
    return NULL;
}

static placing extra_placing(const psk_details *details, const psk_property *extra)
{
    if (extra->ignored)
        return NO_ROW;

    const psk_datum *value = extra->stated;
    const psk_property *outcome = outcome_of(details, extra);
    bool is_cited =
        outcome && value_in_force(outcome) == outcome->played && matters(outcome->played);

    if (is_from(value, "override"))
        return IN_ITS_GROUP;
    if (is_cited)
        return NO_ROW;
    if (outcome || (value->is_written && !value->is_idle))
        return IN_ITS_GROUP;
    return value->is_written ? AMONG_NEUTRAL : NO_ROW;
}

static placing parameter_placing(const psk_property *p)
{
    const psk_datum *value = value_in_force(p);

    if (!value)
        return NO_ROW;
    if (!value->is_written)
        return matters(value) ? IN_ITS_GROUP : NO_ROW;
    if (!value->is_idle || is_from(value, "override"))
        return IN_ITS_GROUP;
    return p->played && psk_is_one_of(p->name, ESSENTIALS) ? IN_ITS_GROUP : AMONG_NEUTRAL;
}

static const psk_datum *value_shown(const lister *l, const psk_property *p)
{
    return l->is_verbose ? psdump_value_of(p) : value_in_force(p);
}

static placing own_placing(const lister *l, const psk_property *p)
{
    if (l->is_verbose)
        return verbose_placing(p);
    return is_extra(p) ? extra_placing(l->details, p) : parameter_placing(p);
}

/* A spread shares the row of its middle only if that row's remark is true of both. */
static bool is_folded(const lister *l, const psk_property *spread)
{
    if (!spread || !spread->middle || spread->ignored || spread->middle->ignored)
        return false;
    if (own_placing(l, spread) != IN_ITS_GROUP || (own_placing(l, spread->middle) != IN_ITS_GROUP &&
                                                   own_placing(l, spread->middle) != AMONG_NEUTRAL))
        return false;
    return is_from(value_shown(l, spread), value_shown(l, spread->middle)->origin);
}

static placing placing_of(const lister *l, const psk_property *p)
{
    if (is_folded(l, p))
        return NO_ROW;
    return is_folded(l, p->spread) ? IN_ITS_GROUP : own_placing(l, p);
}

static const char *remark_on(const lister *l, const psk_datum *value, const char *source)
{
    if (!l->is_verbose && is_from(value, "file"))
        return source;
    if (!l->is_verbose && value->cause_count > 0)
        return psk_concat(l->arena, "from ", source, "");
    return psk_concat(l->arena, value->origin, *source ? ": " : "", source);
}

/* Other formats give a rate, which a reader should not have to work out. */
static void add_rate_of_gap(const lister *l, const char *group)
{
    psk_numeral rate = psk_digits(l->details->rate, PSK_DIGITS_DERIVED);

    PSK_PUSH(l->arena, *l->rows,
             (psdump_row){ group, "rate", psk_concat(l->arena, rate.text, " particles/s", ""),
                           "from gap" });
}

/* Formats count their angles from different sides, so straight up may come as 0 or as 360. */
static const psk_datum *within_half_turn(psk_arena *arena, const psk_datum *heading)
{
    enum { HALF_TURN = 180, TURN = 360 };
    psk_datum *turned = psk_copy(arena, heading, sizeof *heading);

    turned->numbers[0] -= TURN * ceil((heading->numbers[0] - HALF_TURN) / TURN);
    turned->shown = psk_strdup(arena, psk_digits(turned->numbers[0], PSK_DIGITS_DERIVED).text);
    return turned;
}

static void add_row(const lister *l, const char *group, const psk_property *p)
{
    const psk_datum *value = value_shown(l, p);
    const psk_datum *spread = is_folded(l, p->spread) ? value_shown(l, p->spread) : NULL;

    if (!is_extra(p) && psk_equal(p->name, "heading"))
        value = within_half_turn(l->arena, value);

    /* An extra's row already has the file's name for it. */
    const char *source = is_extra(p) ? "" : psdump_source_text(l->arena, p, value, spread);
    const char *remark = remark_on(l, value, source);

    if (p->ignored && l->is_verbose)
        remark = psk_concat(l->arena, remark, "; ignored: ", p->ignored);
    PSK_PUSH(l->arena, *l->rows,
             (psdump_row){ group, p->name,
                           psdump_value_text(l->arena, p, value, spread, !l->is_verbose), remark });
    if (psk_equal(p->name, "gap") && p->played && p->played->numbers[0] > 0)
        add_rate_of_gap(l, group);
}

/* The parameters and then the extras. NULL past the last one. */
static const psk_property *property_at(const psk_details *details, size_t index)
{
    if (index < details->parameter_count)
        return &details->parameters[index];
    index -= details->parameter_count;
    return index < details->extra_count ? &details->extras[index] : NULL;
}

static void add_group(const lister *l, const char *group, placing wanted)
{
    const psk_property *p;

    for (size_t i = 0; (p = property_at(l->details, i)); i++)
        if ((wanted != IN_ITS_GROUP || psk_equal(p->group ? p->group : "", group)) &&
            placing_of(l, p) == wanted)
            add_row(l, group, p);
}

static const psk_datum *played_value(const lister *l, const char *name)
{
    for (size_t i = 0; i < l->details->parameter_count; i++)
        if (psk_equal(l->details->parameters[i].name, name))
            return l->details->parameters[i].played;
    return NULL;
}

/* Where the size is the image's and the file only scales it, psedit's size is their product. */
static void add_scaled_width(const lister *l, const char *group)
{
    const psk_datum *size = played_value(l, "size");
    const psk_datum *scale = played_value(l, "scale");
    const psk_datum *curve = played_value(l, "scale_curve");

    if (!size || size->is_written || !((scale && scale->is_written) || curve))
        return;

    double share = curve && curve->point_count > 0 ? curve->points[0].numbers[0] : 1;
    double width = size->numbers[0] * (scale ? scale->numbers[0] : 1) * (share != 0 ? share : 1);
    const char *text = psk_concat(l->arena, psk_digits(width, PSK_DIGITS_DERIVED).text, " units ",
                                  share != 0 ? "at birth" : "where scale_curve is 1");

    PSK_PUSH(l->arena, *l->rows,
             (psdump_row){ group, "width", text, "from scale; psedit's size=" });
}

static void add_own_groups(const lister *l)
{
    for (size_t i = 0; psk_group_name(i); i++) {
        add_group(l, psk_group_name(i), IN_ITS_GROUP);
        if (psk_equal(psk_group_name(i), "sizing"))
            add_scaled_width(l, psk_group_name(i));
    }
    add_group(l, l->details->format ? l->details->format : "", IN_ITS_GROUP);
}

/* One field of a file may give several values, and is listed once. */
static void put_as_written(psk_text *list, const psk_datum *value)
{
    const char *item = psk_concat(list->arena, psdump_field_text(list->arena, value),
                                  is_from(value, "override") ? " (override)" : "", "");

    if (!psk_ends_with(psk_string(list), psk_concat(list->arena, "; ", item, "")) &&
        !psk_equal(psk_string(list), item))
        psk_putf(list, "%s%s", list->size > 0 ? "; " : "", item);
}

static void add_neutral(const lister *l)
{
    psk_text list = { .arena = l->arena };
    const psk_property *p;

    for (size_t i = 0; (p = property_at(l->details, i)); i++)
        if (placing_of(l, p) == AMONG_NEUTRAL)
            put_as_written(&list, p->stated);
    if (list.size > 0)
        PSK_PUSH(l->arena, *l->rows, (psdump_row){ "neutral", "", psk_string(&list), "" });
}

/* One row for each reason. */
static void add_ignored(const lister *l)
{
    psk_map lists = { 0 };
    psk_strings reasons = { 0 };
    const psk_property *p;

    for (size_t i = 0; (p = property_at(l->details, i)); i++) {
        if (!p->ignored || !p->stated->is_written || !p->stated->source_name)
            continue;
        if (!psk_map_get(&lists, p->ignored)) {
            psk_text list = { .arena = l->arena };

            psk_map_set(l->arena, &lists, p->ignored, psk_copy(l->arena, &list, sizeof list));
            PSK_PUSH(l->arena, reasons, p->ignored);
        }
        put_as_written(psk_map_get(&lists, p->ignored), p->stated);
    }
    PSK_EACH (reason, reasons) {
        const char *text =
            psk_sprintf(l->arena, "%s (%s)", psk_string(psk_map_get(&lists, *reason)), *reason);

        PSK_PUSH(l->arena, *l->rows, (psdump_row){ "ignored", "", text, "" });
    }
}

void psdump_add_main_values(psk_arena *arena, psdump_rows *rows, const psk_details *details)
{
    lister l = { arena, rows, details, .is_verbose = false };

    add_own_groups(&l);
    add_neutral(&l);
    add_ignored(&l);
}

void psdump_add_all_values(psk_arena *arena, psdump_rows *rows, const psk_details *details)
{
    lister l = { arena, rows, details, .is_verbose = true };

    add_own_groups(&l);
    add_group(&l, "defaults", AMONG_DEFAULTS);
    add_group(&l, "quirks", AMONG_QUIRKS);
}
