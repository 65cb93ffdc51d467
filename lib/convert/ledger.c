#include "convert/ledger.h"

#include "base/number.h"
#include "fs/path.h"
#include "shared/state.h"

#include <math.h>

enum { LONGEST_QUOTE = 60 };

/* A value that is no longer there is left undecided, and so counts as dropped. */
static void compare(psk_conversion *conversion, const psk_value *value, const psk_value *written)
{
    if (!value || psk_verdict_on(conversion->ledger, value).fate == PSK_KEPT)
        return;
    if (written && !psk_same_value(value, written)) {
        psk_record_fate(
            conversion->ledger, value, PSK_APPROXIMATED,
            psk_sprintf(conversion->arena, "reads back as %.200s",
                        psk_show_value(conversion->arena, written, PSK_DIGITS_DERIVED)));
    } else if (written) {
        psk_keep(conversion->ledger, value);
    }
}

void psk_mark_by_comparing(psk_conversion *conversion, const psk_effect *stated,
                           const psk_effect *read_back)
{
    PSK_EACH_PARAM (param)
        compare(conversion, stated->values[param], read_back->values[param]);
    PSK_EACH (extra, stated->extras)
        compare(conversion, extra->value, psk_extra_of(read_back, extra->key));
    for (size_t i = 0; i < stated->children.count && i < read_back->children.count; i++) {
        const psk_child *child = &stated->children.items[i];
        const psk_child *written = &read_back->children.items[i];

        if (child->trigger != written->trigger)
            psk_approximate(conversion->ledger, child->reference,
                            "the engine starts a child in another way");
        compare(conversion, child->reference, written->reference);
        if (child->overrides && written->overrides)
            psk_mark_by_comparing(conversion, child->overrides, written->overrides);
    }
    if (stated->on_arrival && read_back->on_arrival)
        psk_mark_by_comparing(conversion, stated->on_arrival, read_back->on_arrival);
}

static bool comes_from(const psk_value *value, const psk_value *source)
{
    return value && (value == source || comes_from(value->from[0], source) ||
                     comes_from(value->from[1], source));
}

/* Keeps `source` if `replayed` does all that it does in `played`, or its own engine ignores it. */
static void keep_if_replayed(psk_ledger *ledger, const psk_value *source, const psk_effect *played,
                             const psk_effect *replayed)
{
    bool acts = false;

    PSK_EACH (note, played->inexact)
        if (comes_from(note->value, source))
            return;
    PSK_EACH_PARAM (param) {
        const psk_value *again = replayed->values[param];

        if (!comes_from(played->values[param], source))
            continue;
        if (!again || !psk_same_value(played->values[param], again))
            return;
        acts = true;
    }
    if (acts || (source && psk_why_ignored(played, source)))
        psk_keep(ledger, source);
}

void psk_mark_by_playing(psk_conversion *conversion, const psk_effect *stated,
                         const psk_effect *read_back)
{
    const psk_effect *played = psk_play(conversion->arena, stated, conversion->scale);
    const psk_effect *replayed = psk_play(conversion->arena, read_back, conversion->scale);

    PSK_EACH_PARAM (param)
        keep_if_replayed(conversion->ledger, stated->values[param], played, replayed);
    PSK_EACH (extra, stated->extras)
        keep_if_replayed(conversion->ledger, extra->value, played, replayed);
}

typedef struct {
    psk_conversion *conversion;
    bool adapted;
    const char *no_place;
    const char *child;
    const psk_effect *played; /* says what its engine ignores; NULL if all was written as stated */
} writer;

static void add_entry(const writer *w, psk_ledger_entry entry)
{
    entry.child = w->child;
    PSK_PUSH(w->conversion->arena, w->conversion->entries, entry);
}

/* What the source's engine ignores is no loss. What nothing has marked is dropped. */
static psk_verdict verdict_on(const writer *w, const psk_value *value)
{
    psk_verdict verdict = psk_verdict_on(w->conversion->ledger, value);
    const char *ignored = w->played ? psk_why_ignored(w->played, value) : NULL;

    if (ignored && verdict.fate <= PSK_KEPT)
        return (psk_verdict){ PSK_KEPT, ignored };
    if (verdict.fate != PSK_UNDECIDED)
        return verdict;
    if (value->idle)
        return (psk_verdict){ PSK_KEPT };
    return (psk_verdict){ PSK_DROPPED, verdict.why ? verdict.why : w->no_place };
}

static void add_value(const writer *w, const psk_value *value)
{
    if (!value || !(psk_is_written(value) || value->origin == PSK_FROM_DEFAULT))
        return;

    psk_verdict verdict = verdict_on(w, value);

    if (value->origin == PSK_FROM_DEFAULT && verdict.fate == PSK_KEPT)
        return;
    add_entry(
        w, (psk_ledger_entry){ .name = value->name,
                               .value = value,
                               .place = value->node ? psk_at_name(value->node) : (psk_place){ 0 },
                               .fate = verdict.fate,
                               .why = verdict.why });
}

static void add_leftovers(const writer *w, const psk_effect *effect)
{
    PSK_EACH (leftover, effect->leftovers) {
        psk_document *document = leftover->place.document;
        psk_span span = leftover->place.span;
        const char *text = document->content.bytes + span.start;
        size_t size = 0;
        bool as_text = leftover->travels_as_text && !w->adapted;
        bool kept = as_text || (leftover->is_ignored && w->adapted);

        while (size < LONGEST_QUOTE && size < span.end - span.start && !strchr("\r\n", text[size]))
            size++;
        add_entry(w, (psk_ledger_entry){ .name = leftover->name,
                                         .text = psk_valid_utf8(w->conversion->arena, text, size),
                                         .place = leftover->place,
                                         .fate = kept ? PSK_KEPT : PSK_DROPPED,
                                         .why = as_text ? "as text" : leftover->why });
    }
}

/* NULL if the engine does not play it. */
static const psk_effect *played_child(const psk_effect *played, const psk_child *stated)
{
    for (size_t i = 0; played && i < played->children.count; i++)
        if (played->children.items[i].reference == stated->reference)
            return played->children.items[i].merged;
    return NULL;
}

static void add_effect(const writer *w, const psk_effect *stated)
{
    PSK_EACH_PARAM (param)
        add_value(w, stated->values[param]);
    PSK_EACH (extra, stated->extras)
        add_value(w, extra->value);
    add_leftovers(w, stated);
    PSK_EACH (child, stated->children) {
        writer inside = *w;
        const psk_effect *travelled = w->adapted ? child->merged : child->overrides;

        inside.child = child->path ? child->path : "children born at death";
        add_value(w, child->reference);
        inside.played = played_child(w->played, child);
        if (w->played && psk_why_ignored(w->played, child->reference))
            continue;
        if (verdict_on(w, child->reference).fate == PSK_DROPPED) {
            inside.no_place = "it belongs to a child that is dropped";
            travelled = child->overrides;
        }
        if (travelled)
            add_effect(&inside, travelled);
        if (travelled && travelled != child->overrides && child->path && child->overrides)
            add_leftovers(&inside, child->overrides);
    }
}

/* A value that does several things is kept only if the output does them all. Several values may be
 * derived from it. */
static void settle_half_taken(psk_ledger *ledger, const psk_effect *played)
{
    const char *how = "the output does only a part of what it does";

    /* A flat effect stays in its plane, whatever room the target has. */
    psk_keep(ledger, played->values[PSK_FLAT]);
    PSK_EACH (note, played->inexact)
        if (!psk_is_lost(ledger, note->value))
            psk_approximate(ledger, note->value, note->why);
    PSK_EACH_PARAM (param) {
        const psk_value *value = played->values[param];

        if (!psk_acts(played, param) || psk_verdict_on(ledger, value).fate != PSK_UNDECIDED)
            continue;
        for (size_t i = 0; i < PSK_COUNT(value->from); i++) {
            const psk_value *source = value->from[i];

            if (source && psk_verdict_on(ledger, source).fate == PSK_KEPT)
                psk_mark_even_if_idle(ledger, source, PSK_APPROXIMATED, how);
            else if (source && psk_verdict_on(ledger, source).fate == PSK_UNDECIDED && source->idle)
                psk_mark_even_if_idle(ledger, source, PSK_DROPPED,
                                      "the output has nothing that does the same");
        }
    }
    PSK_EACH (child, played->children)
        if (child->merged)
            settle_half_taken(ledger, child->merged);
}

static void assume_for_effect(psk_conversion *conversion, const psk_effect *played)
{
    PSK_EACH_PARAM (param) {
        const psk_value *value = played->values[param];

        if (value && value->origin == PSK_FROM_ASSUMPTION && !value->idle)
            psk_assume(conversion, value->name, psk_show_written(conversion->arena, value),
                       "the source does not say");
    }
    if (played->partial)
        psk_assume(conversion, "missing fields", "0",
                   "only the file that refers to this one supplies them");
    PSK_EACH (child, played->children)
        if (child->merged &&
            psk_verdict_on(conversion->ledger, child->reference).fate != PSK_DROPPED)
            assume_for_effect(conversion, child->merged);
}

/* "For ever" is idle, but where it is written, it may be only our reading of what is written. */
static bool counts(const psk_effect *played, psk_param param)
{
    const psk_value *value = played->values[param];

    if (value && (!value->idle || (psk_is_written(value) && isinf(value->n[0]))))
        return true;
    PSK_EACH (child, played->children)
        if (child->merged && counts(child->merged, param))
            return true;
    return false;
}

static bool rests_on(const psk_effect *played, const psk_param *params)
{
    for (; *params; params++)
        if (counts(played, *params))
            return true;
    return false;
}

static void assume_for_format(psk_conversion *conversion, const psk_format *format,
                              const psk_effect *played)
{
    for (const psk_assumption *row = format ? format->assumptions : NULL; row && row->name; row++)
        if (rests_on(played, row->about))
            psk_assume(conversion, row->name, format->name, row->choice);
}

static bool has_unit(const psk_format *format, unsigned unit)
{
    unsigned flags = 0;

    if (!format)
        return false;
    PSK_EACH_FIELD (field, format->fields) {
        flags |= field->flags;
        PSK_EACH_FIELD (member, field->members)
            flags |= member->flags;
    }
    return (flags & unit) != 0;
}

/* A unit that both sides have cancels out. */
static void assume_scale(psk_conversion *conversion, const psk_effect *played)
{
    const psk_param *changes =
        PSK_PARAMS(PSK_SPEED, PSK_VELOCITY, PSK_VELOCITY_SPREAD, PSK_GRAVITY, PSK_ACCELERATION,
                   PSK_ACCELERATION_SPREAD, PSK_SIZE_END, PSK_SCALE_RATE, PSK_SCALE_RATE_SPREAD,
                   PSK_SCALE_X_RATE, PSK_SCALE_X_RATE_SPREAD, PSK_SCALE_Y_RATE,
                   PSK_SCALE_Y_RATE_SPREAD, PSK_SPIN, PSK_SPIN_SPREAD);
    const psk_format *target = conversion->target;
    psk_arena *arena = conversion->arena;
    bool to_pixels =
        has_unit(target, PSK_IN_PIXELS) || (target->compose && psk_flag(played, PSK_FLAT));

    if (has_unit(played->dialect, PSK_IN_PIXELS) != to_pixels)
        psk_assume(
            conversion, "pixels-per-unit",
            psk_strdup(arena,
                       psk_digits(conversion->scale.pixels_per_unit, PSK_DIGITS_DERIVED).text),
            "--pixels-per-unit changes it");
    if (has_unit(played->dialect, PSK_PER_CYCLE) != has_unit(target, PSK_PER_CYCLE) &&
        rests_on(played, changes))
        psk_assume(conversion, "cycle-rate", psk_sprintf(arena, "%g", conversion->scale.cycle_rate),
                   "--cycle-rate changes it");
}

/* A format that has kinds leaves the pairing to a unit, so it loses nothing by two files. */
static void add_splash_apart(const writer *w, const psk_effect *stated)
{
    const psk_conversion *conversion = w->conversion;
    bool is_usual = conversion->target->has_kinds;

    add_entry(
        w, (psk_ledger_entry){ .name = "splash",
                               .text = "in this file",
                               .place = psk_at_value(stated->arrival_node),
                               .fate = is_usual ? PSK_KEPT : PSK_APPROXIMATED,
                               .why = psk_sprintf(conversion->arena, "written to %s, which %s",
                                                  conversion->splash_output,
                                                  is_usual ? "the unit's skill must name"
                                                           : "the game must start on arrival") });
}

static void add_held_splash(writer w, const psk_effect *stated)
{
    const psk_effect *played = w.played ? w.played->on_arrival : NULL;

    if (w.adapted && played) {
        settle_half_taken(w.conversion->ledger, played);
        assume_for_effect(w.conversion, played);
    }
    w.played = played;
    w.child = stated->arrival_node ? "on arrival" : psk_name_of(stated->on_arrival->document->path);
    add_effect(&w, stated->on_arrival);
}

/* Of a splash that a unit pairs the effect with, and that the output does not hold. */
static psk_verdict verdict_on_splash(const writer *w, const psk_effect *stated, const char *file)
{
    bool is_expected = w->adapted || w->conversion->destination.joins_splashes;

    if (is_expected && !psk_exists(w->conversion->fs, file))
        return (psk_verdict){ PSK_DROPPED, "its file cannot be found" };
    if (psk_writes_attacks(w->conversion))
        return (psk_verdict){ PSK_DROPPED, stated->on_arrival ? "a projectile holds only one splash"
                                                              : "its file cannot be loaded" };
    if (w->conversion->destination.joins_splashes)
        return (psk_verdict){ PSK_KEPT,
                              "in a file of its own, which the manifest joins to this one" };
    if (!w->adapted)
        return (psk_verdict){ PSK_KEPT, "the unit names it, and this file does not" };
    return (psk_verdict){ PSK_DROPPED, w->no_place };
}

static void add_splashes_left_out(const writer *w, const psk_effect *stated)
{
    const char *held = stated->on_arrival ? stated->on_arrival->document->path : NULL;

    if (stated->arrival_node && !held)
        add_entry(w, (psk_ledger_entry){ .name = "splash",
                                         .text = "in this file",
                                         .place = psk_at_value(stated->arrival_node),
                                         .fate = PSK_DROPPED,
                                         .why = "it needs a file of its own, so give -o" });
    PSK_EACH (file, stated->splash_files) {
        if (held && psk_equal(held, *file))
            continue;

        psk_verdict verdict = verdict_on_splash(w, stated, *file);

        add_entry(w, (psk_ledger_entry){ .name = "splash",
                                         .text = psk_name_of(*file),
                                         .fate = verdict.fate,
                                         .why = verdict.why });
    }
}

void psk_write_ledger(psk_conversion *conversion, const psk_effect *stated,
                      const psk_effect *played)
{
    const char *no_place =
        psk_concat(conversion->arena, conversion->target->title, " has no place for it", "");

    if (conversion->resolves)
        no_place = "only its own format can say it, and pskit does not play it";
    if (played)
        settle_half_taken(conversion->ledger, played);

    writer top = {
        .conversion = conversion, .adapted = played != NULL, .no_place = no_place, .played = played
    };

    if (!played && (conversion->engine != stated->engine || conversion->target->upgrades))
        top.played = psk_play(conversion->arena, stated, conversion->scale);
    add_effect(&top, stated);
    if (stated->on_arrival)
        add_held_splash(top, stated);
    if (conversion->splash_output)
        add_splash_apart(&top, stated);
    add_splashes_left_out(&top, stated);
    if (played) {
        assume_for_effect(conversion, played);
        assume_scale(conversion, played);
        assume_for_format(conversion, stated->dialect, played);
        assume_for_format(conversion, conversion->target, played);
    }
    PSK_EACH (entry, conversion->assumed)
        PSK_PUSH(conversion->arena, conversion->entries, *entry);
}
