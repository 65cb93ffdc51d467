#include "api/converting.h"

#include "base/spelling.h"
#include "convert/formats.h"
#include "shared/copies.h"

#define LEAST_SCALE 0.001
#define MOST_SCALE 1000.0

static const char *choose_engine(psk_arena *arena, const char *name, psk_options *options,
                                 psk_conversion *model)
{
    psk_options for_output = *options;

    for_output.arena = arena;

    const char *error = name ? psk_set_option(&for_output, "engine", name) : NULL;

    if (error)
        return psk_sprintf(arena, "--engine %s: %s", name, error);
    model->engine = for_output.engine;
    /* An engine that is not the target's is for reading. */
    if (for_output.engine ? !psk_engine_in(model->target, for_output.engine)
                          : !model->target->engines) {
        options->engine = for_output.engine;
        options->engine_given = for_output.engine_given;
    }
    return NULL;
}

const char *psk_apply_convert_settings(psk_arena *arena, const psk_convert_settings *settings,
                                       psk_options *options, psk_conversion *model)
{
    const psk_format *target = settings->to ? psk_format_named(settings->to) : NULL;
    int kind = settings->kind ? psk_index_of(psk_kind_names, settings->kind) : PSK_NO_KIND;

    if (!settings->to && settings->output)
        target = psk_target_of_path(settings->output);
    if (!target && settings->to)
        return psk_sprintf(arena, "there is no format called %s; the formats are %s", settings->to,
                           psk_list_targets(arena));
    if (!target)
        return psk_sprintf(arena, "say what to convert to, with --to %s", psk_list_targets(arena));
    if (!psk_can_write(target))
        return psk_sprintf(arena, "%s can be read but not written; --to takes %s", target->title,
                           psk_list_targets(arena));
    if (settings->kind && kind <= PSK_NO_KIND)
        return psk_sprintf(arena, "--kind %s: it takes %s", settings->kind,
                           psk_list_words(arena, psk_kind_names + PSK_UNIT));
    if (settings->kind && !target->has_kinds)
        return "--kind is only for Glest output";
    if (settings->resolve && !target->is_neutral)
        return psk_sprintf(arena, "--resolve is only for psjson, and not for %s; give --to psjson",
                           target->title);
    if (settings->scale != 0 && !(settings->scale >= LEAST_SCALE && settings->scale <= MOST_SCALE))
        return psk_sprintf(arena, "--scale %g: it takes a number from %g to %g", settings->scale,
                           LEAST_SCALE, MOST_SCALE);
    *model = (psk_conversion){ .target = target,
                               .scale = options->scale,
                               .length_factor = settings->scale != 0 ? settings->scale : 1,
                               .kind = (psk_kind)kind,
                               .resolves = settings->resolve };
    if (psk_writes_attacks(model))
        options->joining = PSK_JOIN_EACH;
    return choose_engine(arena, settings->engine, options, model);
}

static bool is_loss(const psk_ledger_entry *entry)
{
    return (entry->fate == PSK_APPROXIMATED || entry->fate == PSK_DROPPED) &&
           !psk_equal(entry->name, "comment");
}

static bool is_general(const psk_ledger_entry *entry)
{
    return entry->fate == PSK_ASSUMED && (psk_format_named(entry->text) ||
                                          psk_is_one_of(entry->name, "pixels-per-unit cycle-rate"));
}

static const psk_ledger_row *row_of(psk_arena *kept, psk_arena *scratch,
                                    const psk_ledger_entry *entry, bool brief)
{
    psk_ledger_row row = {
        .name = psk_strdup(kept, entry->name),
        .value =
            psk_strdup(kept, entry->text ? entry->text : psk_show_written(scratch, entry->value)),
        .child = psk_strdup(kept, entry->child),
        .fate = psk_fate_names[entry->fate],
        .reason = psk_strdup(kept, entry->why),
        .is_loss = is_loss(entry),
        .is_general = is_general(entry),
    };

    if (entry->place.document && !brief)
        row.line = psk_position_of(entry->place.document, entry->place.span.start).line;
    return psk_copy(kept, &row, sizeof row);
}

/* Returns how many values are lost. */
static size_t keep_ledger(psk_converted *result, psk_arena *kept, const psk_conversion *conversion,
                          bool brief)
{
    PSK_LIST(const psk_ledger_row *) rows = { 0 };
    size_t losses = 0;

    PSK_EACH (entry, conversion->entries) {
        result->kept += entry->fate == PSK_KEPT;
        losses += is_loss(entry);
        if (entry->fate != PSK_KEPT || !brief)
            PSK_PUSH(conversion->arena, rows, row_of(kept, conversion->arena, entry, brief));
    }
    result->ledger = psk_copy(kept, rows.items, rows.count * sizeof *rows.items);
    result->ledger_count = rows.count;
    return losses;
}

static const psk_comparison *compare(psk_arena *kept, const psk_conversion *conversion)
{
    psk_comparison comparison;

    if (!psk_compare_outputs(conversion, &comparison))
        return NULL;
    return psk_copy(kept, &comparison, sizeof comparison);
}

void psk_convert_into(psk_converted *result, psk_arena *kept, psk_conversion *conversion,
                      const psk_effect *effect, const psk_convert_settings *settings)
{
    psk_convert_effect(conversion, effect);

    size_t losses = keep_ledger(result, kept, conversion, settings->brief);

    if (conversion->refusal) {
        result->code = PSK_HAS_ERRORS;
        result->error =
            psk_concat(kept, "the result would have an error: ", conversion->refusal, "");
        return;
    }
    if (psk_copies_assets(conversion))
        psk_tell_missing_children(conversion, conversion->source);
    if (settings->compare)
        result->comparison = compare(kept, conversion);
    if (settings->strict && losses > 0) {
        result->code = PSK_WOULD_LOSE;
        result->error = psk_sprintf(kept, "--strict forbids approximating or dropping %zu value%s",
                                    losses, psk_plural(losses));
    }
}
