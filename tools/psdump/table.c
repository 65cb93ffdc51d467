/* The tables for people. */
#include "psdump/psdump.h"

#include "base/number.h"
#include "psdump/rows.h"

#include <math.h>

enum { MOST_LISTED = 3 }; /* referring files or events, without --verbose */

typedef struct {
    psk_arena *arena;
    const psk_details *details;
    bool is_verbose;
    psdump_rows rows;
} table;

static void add(table *t, psdump_row row)
{
    PSK_PUSH(t->arena, t->rows, row);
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

static const char *rounded(table *t, double number, const char *unit)
{
    return psk_concat(t->arena, psk_digits(number, number < 1000 ? 3 : 4).text, unit, "");
}

static void add_costs(table *t)
{
    const psk_details *d = t->details;
    psk_summary summary = psdump_summary_of(t->arena, d);
    const char *scope = d->child_count > 0 ? "with its children" : "";
    const char *duration =
        isinf(summary.duration) ? "for ever" : rounded(t, summary.duration, " s");
    const char *flight =
        d->flight > 0 ? psk_sprintf(t->arena, "for a flight of %g units", d->flight) : "";

    if (summary.is_capped)
        scope = "estimated, since the simulation is capped";
    add(t, (psdump_row){ "cost", "particles alive", rounded(t, summary.alive, ""), scope });
    add(t, (psdump_row){ "cost", "overdraw", rounded(t, summary.overdraw, " square units"), "" });
    add(t, (psdump_row){ "cost", "total duration", duration, flight });
    add(t, (psdump_row){ "cost", "reach", rounded(t, summary.reach, " units"), "" });
}

static void add_children(table *t)
{
    for (size_t i = 0; i < t->details->child_count; i++) {
        const psk_child_details *child = &t->details->children[i];
        const char *when = psk_is_one_of(child->trigger, "death arrival") ? "at" : "with";
        const char *source = child->details && child->path ? child->details->reference_name : NULL;

        if (!child->is_loaded)
            source = "cannot be loaded";
        add(t, (psdump_row){ "children", psk_concat(t->arena, when, " ", child->trigger),
                             child->path ? child->path : "in this file", source ? source : "" });
    }
}

static const char *fact_text(table *t, const psk_property *fact)
{
    return psdump_value_text(t->arena, fact, fact->stated, NULL, false);
}

static void add_whole_event(table *t, const psk_event_details *event)
{
    add(t, (psdump_row){ "when", "event", event->label, event->used_by });
    for (size_t i = 0; i < event->fact_count; i++)
        add(t, (psdump_row){ "when", event->facts[i].name, fact_text(t, &event->facts[i]), "" });
}

static void add_short_event(table *t, const psk_event_details *event, bool names_file)
{
    const char *slash = strrchr(event->used_by, '/');
    const char *text = psdump_event_text(t->arena, event);

    if (names_file)
        text = psk_concat(t->arena, slash ? slash + 1 : event->used_by, ": ", text);
    add(t, (psdump_row){ "when", "", text, "" });
}

/* A row that counts the rest takes the place of at least two. */
static size_t count_listed(const table *t, size_t count)
{
    return t->is_verbose || count <= MOST_LISTED ? count : MOST_LISTED - 1;
}

static void add_rest(table *t, const char *group, size_t count)
{
    size_t rest = count - count_listed(t, count);

    if (rest > 0)
        add(t,
            (psdump_row){ group, "",
                          psk_sprintf(t->arena, "and %zu more, which --verbose lists", rest), "" });
}

static void add_uses(table *t, const psk_inspection *effect)
{
    for (size_t i = 0; i < count_listed(t, effect->used_by_count); i++)
        add(t, (psdump_row){ "used by", "", effect->used_by[i], "" });
    add_rest(t, "used by", effect->used_by_count);
    for (size_t i = 0; i < count_listed(t, effect->event_count); i++) {
        if (t->is_verbose)
            add_whole_event(t, &effect->events[i]);
        else
            add_short_event(t, &effect->events[i], effect->used_by_count > 1);
    }
    add_rest(t, "when", effect->event_count);
}

static table table_of(psk_arena *arena, const psk_details *details, bool is_verbose)
{
    table t = { .arena = arena, .details = details, .is_verbose = is_verbose };

    if (details->played) {
        add(&t, (psdump_row){ "looks like", "", details->appearance, "" });
        add_costs(&t);
    }
    if (is_verbose)
        psdump_add_all_values(arena, &t.rows, details);
    else
        psdump_add_main_values(arena, &t.rows, details);
    add_children(&t);
    return t;
}

/* The child that stands in the same place under `bare`, or NULL. */
static const psk_details *same_child(const psk_details *bare, size_t index,
                                     const psk_details *child)
{
    const psk_details *other =
        bare && index < bare->child_count ? bare->children[index].details : NULL;

    return other && psk_equal(other->child, child->child) ? other : NULL;
}

/* What `bare` has shown already is left out, unless that is NULL. */
static void put_tables(psk_text *out, const psk_inspection *effect, const psk_details *details,
                       const psk_details *bare, const psdump_style *style)
{
    table t = table_of(out->arena, details, style->is_verbose);
    bool is_child = *details->child != '\0';

    if (bare)
        t.rows = psdump_rows_that_differ(t.arena, t.rows, table_of(t.arena, bare, false).rows);
    if (!is_child)
        add_uses(&t, effect);
    if (!is_child || !bare || t.rows.count > 0) {
        if (bare)
            add(&t, (psdump_row){ "the rest", "", "as in the file's own table above", "" });
        psk_put(out, is_child ? "\n" : "");
        put_heading(out, effect->path, details, style->color);
        psdump_put_rows(out, t.rows, style);
    }
    for (size_t i = 0; i < details->child_count; i++) {
        const psk_details *child = details->children[i].details;

        if (child)
            put_tables(out, effect, child, same_child(bare, i, child), style);
    }
}

void psdump_put_table(psk_text *out, const psk_inspection *effect, const psdump_style *style)
{
    put_tables(out, effect, effect->details, style->is_verbose ? NULL : effect->bare, style);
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
