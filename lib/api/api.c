/* The public interface. */
#include <pskit.h>

#include "convert/conversion.h"
#include "project/examine.h"

#include <stdlib.h>

#define NO_MEMORY "there is not enough memory"

/* Each public object starts with the arena that holds all that belongs to it. */
typedef struct {
    psk_arena arena;
    psk_options options;
    const char *name, *value, *error;
} options_box;

struct psk_findings {
    psk_arena arena;
    psk_options options;
    psk_strings paths;
    PSK_LIST(psk_finding) findings;
    psk_strings failures;
    size_t files;
};

/* What a caller has been given lasts until the file is closed, so each is made only once. */
typedef struct {
    size_t effect;
    const psk_format *target;
    const char *text, *refusal;
    PSK_LIST(psk_loss) losses;
} converted;

struct psk_file {
    psk_arena arena;
    psk_options options;
    const char *path;
    psk_effects effects;
    const char *fault, *error;
    psk_arena *scratch;
    psk_map conversions;
    converted last;
};

const char *psk_version(void)
{
    return PSK_VERSION;
}

const psk_rule *psk_rule_at(size_t index)
{
    return index < PSK_RULE_COUNT ? &psk_rules[index] : NULL;
}

static void free_object(psk_arena *object)
{
    if (object)
        psk_arena_free(object);
    free(object);
}

psk_options *psk_options_new(void)
{
    options_box *box = calloc(1, sizeof *box);

    if (!box)
        return NULL;
    box->options = psk_default_options(&box->arena);
    return &box->options;
}

static void set_option(void *context)
{
    options_box *box = context;

    box->error = psk_set_option(&box->options, box->name, box->value);
}

const char *psk_options_set(psk_options *options, const char *name, const char *value)
{
    if (!options)
        return "the defaults cannot be changed; psk_options_new() makes options that can";
    if (!name)
        return "there is no such option";

    options_box *box = (options_box *)options->arena;

    box->name = name;
    box->value = value;
    return psk_enter(&box->arena, set_option, box) ? box->error : NO_MEMORY;
}

void psk_options_free(psk_options *options)
{
    free_object(options ? options->arena : NULL);
}

static void list_findings(void *context, psk_batch *batch, psk_items *items)
{
    psk_findings *report = context;

    for (size_t i = 0; i < batch->count; i++) {
        report->files += batch->groups[i]->effect_count;
        PSK_EACH (finding, batch->groups[i]->findings)
            PSK_PUSH(batch->arena, *items, (psk_item){ (*finding)->path, 0, *finding });
    }
}

static void keep_finding(void *context, const void *payload)
{
    psk_findings *report = context;
    const psk_diagnostic *f = psk_copy_diagnostic(&report->arena, payload);

    PSK_PUSH(&report->arena, report->findings,
             (psk_finding){ f->path, f->start.line, f->start.column, f->severity,
                            psk_rules[f->rule].name, f->message, f->help });
}

static void keep_failure(void *context, const char *message)
{
    psk_findings *report = context;

    PSK_PUSH(&report->arena, report->failures, psk_strdup(&report->arena, message));
}

static void lint(void *context)
{
    psk_findings *report = context;
    psk_arena *work = psk_subarena(&report->arena);

    psk_drive(psk_find_project(work, &report->options, report->paths, true),
              &(psk_driver){ list_findings, keep_finding, keep_failure, report });
    psk_arena_free(work);
}

psk_findings *psk_lint(const char *const *paths, size_t count, const psk_options *options)
{
    psk_findings *report = calloc(1, sizeof *report);

    if (!report)
        return NULL;
    report->options = options ? *options : psk_default_options(NULL);
    report->paths = (psk_strings){ (const char **)paths, count, count };
    if (psk_enter(&report->arena, lint, report))
        return report;
    psk_findings_free(report);
    return NULL;
}

const psk_finding *psk_finding_at(const psk_findings *findings, size_t index)
{
    return index < findings->findings.count ? &findings->findings.items[index] : NULL;
}

const char *psk_failure_at(const psk_findings *findings, size_t index)
{
    return index < findings->failures.count ? findings->failures.items[index] : NULL;
}

size_t psk_files_checked(const psk_findings *findings)
{
    return findings->files;
}

void psk_findings_free(psk_findings *findings)
{
    free_object((psk_arena *)findings);
}

static void note_fault(void *context, const char *message)
{
    psk_file *file = context;

    file->fault = file->fault ? file->fault : psk_strdup(&file->arena, message);
}

static void read_named(void *context, psk_batch *batch, psk_items *items)
{
    psk_file *file = context;
    psk_worker worker = { &file->arena, &file->arena };
    size_t count;
    psk_input **inputs = psk_inputs_of(batch, batch->arena, &count);

    (void)items;
    for (size_t i = 0; i < count; i++) {
        if (!inputs[i]->named || !psk_is_wanted(inputs[i]))
            continue;

        psk_examined examined = psk_examine_to_keep(batch->project, inputs[i], &worker);

        file->effects = examined.effects;
        PSK_EACH (error, examined.errors)
            note_fault(file, psk_sprintf(&file->arena, "%s:%zu:%zu: %s", (*error)->path,
                                         (*error)->start.line, (*error)->start.column,
                                         (*error)->message));
        PSK_EACH (message, examined.unreadable)
            note_fault(file, *message);
    }
}

static void open_file(void *context)
{
    psk_file *file = context;

    if (!psk_is_folder(file->path))
        psk_drive(psk_find_project(&file->arena, &file->options, (psk_strings){ &file->path, 1, 1 },
                                   false),
                  &(psk_driver){ read_named, NULL, note_fault, file });
    if (file->effects.count == 0)
        note_fault(file, "it is not a particle effect");
    file->error = file->fault;
}

psk_file *psk_open(const char *path, const psk_options *options)
{
    psk_file *file = calloc(1, sizeof *file);

    if (!file)
        return NULL;
    file->options = options ? *options : psk_default_options(NULL);
    file->path = path;
    if (psk_enter(&file->arena, open_file, file))
        return file;
    psk_close(file);
    return NULL;
}

const char *psk_error(const psk_file *file)
{
    return file->error;
}

size_t psk_effect_count(const psk_file *file)
{
    return file->effects.count;
}

size_t psk_parameter(const psk_file *file, size_t effect, const char *name, double numbers[4])
{
    const psk_value *value = effect < file->effects.count
                                 ? file->effects.items[effect]->values[psk_param_named(name)]
                                 : NULL;

    if (!value || value->curve || value->type == PSK_TYPE_PATH || value->type == PSK_TYPE_CHOICE)
        return 0;
    memcpy(numbers, value->n, psk_width_of(value->type) * sizeof *numbers);
    return psk_width_of(value->type);
}

static const converted *convert_anew(psk_file *file)
{
    psk_arena *arena = &file->arena;
    converted *result = psk_copy(arena, &file->last, sizeof *result);
    psk_conversion conversion = { .arena = file->scratch,
                                  .target = result->target,
                                  .scale = file->options.scale };

    psk_convert_effect(&conversion, file->effects.items[result->effect]);
    PSK_EACH (entry, conversion.ledger)
        if (entry->fate != PSK_KEPT)
            PSK_PUSH(arena, result->losses,
                     (psk_loss){ .name = psk_strdup(arena, entry->name),
                                 .fate = psk_fate_names[entry->fate],
                                 .reason = psk_strdup(arena, entry->why) });
    result->refusal = psk_strdup(arena, conversion.refusal);
    if (!conversion.refusal)
        result->text =
            psk_strdup(arena, conversion.outputs.items[conversion.outputs.count - 1].text);
    return result;
}

static void convert(void *context)
{
    psk_file *file = context;

    if (!file->scratch)
        file->scratch = psk_subarena(&file->arena);
    psk_arena_reset(file->scratch);

    const char *key =
        psk_sprintf(file->scratch, "%zu %s", file->last.effect, file->last.target->name);
    const converted *result = psk_map_get(&file->conversions, key);

    if (!result) {
        result = convert_anew(file);
        psk_map_set(&file->arena, &file->conversions, psk_strdup(&file->arena, key),
                    (void *)result);
    }
    file->last = *result;
}

/* Why the conversion that is asked for cannot be tried, or NULL. */
static const char *objection(const psk_file *file)
{
    if (file->fault)
        return file->fault;
    if (!file->last.target)
        return "there is no such format";
    return file->last.effect < file->effects.count ? NULL : "there is no such effect";
}

const char *psk_convert(psk_file *file, size_t effect, const char *format)
{
    file->last =
        (converted){ .effect = effect, .target = format ? psk_format_named(format) : NULL };
    file->error = objection(file);
    if (!file->error)
        file->error = psk_enter(&file->arena, convert, file) ? file->last.refusal : NO_MEMORY;
    return file->last.text;
}

const psk_loss *psk_loss_at(const psk_file *file, size_t index)
{
    return index < file->last.losses.count ? &file->last.losses.items[index] : NULL;
}

void psk_close(psk_file *file)
{
    free_object((psk_arena *)file);
}
