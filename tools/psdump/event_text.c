/* Says in words when and where a unit plays an effect. */
#include "psdump/rows.h"

#include "base/number.h"

/* An event's label is one of these names, and then perhaps its skill or its object. */
static const struct {
    const char *name, *phrase;
    const char *link; /* comes between the phrase and the rest of the label */
} events[] = {
    { "skill", "during the skill", " " },
    { "projectile", "as a projectile", " of " },
    { "splash", "as the splash", " of " },
    { "damage", "while damaged", " in " },
    { "boost-source", "on the giver of a boost", " from " },
    { "boost-target", "on each unit that has a boost", " from " },
    { "repair", "on what is repaired", " by " },
    { "status", "with a status effect", " of " },
    { "model", "always, on model", " " },
};

/* NULL if it does not apply. */
static const psk_datum *fact(const psk_event_details *event, const char *name)
{
    for (size_t i = 0; i < event->fact_count; i++)
        if (psk_equal(event->facts[i].name, name))
            return event->facts[i].stated;
    return NULL;
}

static void put_occasion(psk_text *out, const char *label)
{
    size_t size = strcspn(label, " ");
    const char *name = psk_strndup(out->arena, label, size);

    for (size_t i = 0; i < PSK_COUNT(events); i++) {
        if (!psk_equal(events[i].name, name))
            continue;
        psk_put(out, events[i].phrase);
        if (label[size])
            psk_putf(out, "%s%s", events[i].link, label + size + 1);
        return;
    }
    psk_put(out, label);
}

static psk_numeral percent(const psk_datum *share)
{
    return psk_digits(100 * share->numbers[0], PSK_DIGITS_DERIVED);
}

static void put_time(psk_text *out, const psk_event_details *event)
{
    const psk_datum *start = fact(event, "start_time");
    const psk_datum *end = fact(event, "end_time");
    const psk_datum *cycle = fact(event, "cycle_seconds");

    if (!start || (end && start->numbers[0] == 0 && end->numbers[0] == 1))
        return;
    if (end)
        psk_putf(out, ", from %s%% to %s%%", percent(start).text, percent(end).text);
    else
        psk_putf(out, ", at %s%%", percent(start).text);
    if (cycle)
        psk_putf(out, " of its %s s animation", psk_digits(cycle->numbers[0], 3).text);
    else
        psk_put(out, " of its animation");
}

static void put_health(psk_text *out, const psk_event_details *event)
{
    const psk_datum *least = fact(event, "min_health");
    const psk_datum *most = fact(event, "max_health");
    const psk_datum *unit = fact(event, "health_unit");

    if (least && most && unit)
        psk_putf(out, ", with %s to %s%s", least->shown, most->shown,
                 psk_equal(unit->text, "percent") ? "% of its health" : " health points");
}

static void put_place(psk_text *out, const psk_event_details *event)
{
    const psk_datum *height = fact(event, "height");
    const psk_datum *mesh = fact(event, "mesh");
    const psk_datum *radius = fact(event, "radius");

    if (height && height->numbers[0] != 0)
        psk_putf(out, ", at a height of %s", height->shown);
    if (mesh)
        psk_putf(out, ", following the mesh %s", mesh->text);
    if (radius)
        psk_putf(out, ", within a radius of %s", radius->shown);
}

const char *psdump_event_text(psk_arena *arena, const psk_event_details *event)
{
    const psk_datum *ignored = fact(event, "ignored");
    psk_text text = { .arena = arena };

    put_occasion(&text, event->label);
    put_time(&text, event);
    put_health(&text, event);
    put_place(&text, event);
    if (ignored)
        psk_putf(&text, "; but %s", ignored->text);
    return psk_string(&text);
}
