/* Converting an open file. */
#include "api/converting.h"
#include "api/file.h"
#include "convert/conversion.h"
#include "fs/enter.h"
#include "fs/path.h"
#include "project/output_plan.h"
#include "shared/copies.h"

static const psk_converted_text *convert_anew(psk_file *file)
{
    psk_arena *arena = &file->arena;
    psk_converted_text *text = psk_copy(arena, &file->last, sizeof *text);
    psk_conversion conversion = { .arena = file->scratch,
                                  .fs = file->fs,
                                  .target = text->target,
                                  .scale = file->options.scale,
                                  .length_factor = 1 };
    psk_converted result = { 0 };

    psk_convert_into(&result, arena, &conversion, file->effects.items[text->effect],
                     &(psk_convert_settings){ .brief = true });
    for (size_t i = 0; i < result.ledger_count; i++) {
        const psk_ledger_row *row = result.ledger[i];

        PSK_PUSH(arena, text->losses, (psk_loss){ row->name, row->fate, row->reason });
    }
    text->refusal = psk_strdup(arena, conversion.refusal);
    if (!conversion.refusal)
        text->text = psk_strdup(arena, psk_main_text(&conversion));
    return text;
}

static void convert(void *context)
{
    psk_file *file = context;

    if (!file->scratch)
        file->scratch = psk_subarena(&file->arena);
    file->scratch->is_snug = false;
    psk_arena_reset(file->scratch);

    const char *key =
        psk_sprintf(file->scratch, "%zu %s", file->last.effect, file->last.target->name);
    const psk_converted_text *result = psk_map_get(&file->conversions, key);

    if (!result) {
        result = convert_anew(file);
        psk_map_set(&file->arena, &file->conversions, psk_strdup(&file->arena, key),
                    (void *)result);
    }
    file->last = *result;
    psk_arena_free(file->scratch);
}

/* Why the conversion that is asked for cannot be tried. Its text is NULL if it can. */
static psk_problem objection(const psk_file *file)
{
    if (file->fault.text)
        return file->fault;
    if (!file->last.target)
        return (psk_problem){ PSK_BAD_REQUEST, "there is no such format" };
    if (file->last.effect >= file->effects.count)
        return (psk_problem){ PSK_BAD_REQUEST, "there is no such effect" };
    return (psk_problem){ PSK_OK };
}

const char *psk_convert(psk_file *file, size_t effect, const char *format)
{
    if (!file)
        return NULL;
    file->last = (psk_converted_text){ .effect = effect,
                                       .target = format ? psk_format_named(format) : NULL };
    file->error = objection(file);
    if (file->error.text)
        return NULL;
    if (!psk_enter(&file->arena, convert, file))
        file->error = (psk_problem){ PSK_OUT_OF_MEMORY, PSK_NO_MEMORY };
    else if (file->last.refusal)
        file->error = (psk_problem){ PSK_HAS_ERRORS, file->last.refusal };
    return file->last.text;
}

const psk_loss *psk_loss_at(const psk_file *file, size_t index)
{
    return file && index < file->last.losses.count ? &file->last.losses.items[index] : NULL;
}

/* A result with all that belongs to it. */
typedef struct {
    psk_converted result;
    psk_arena arena;
} owner;

typedef struct {
    owner *owner;
    psk_file *file;
    size_t effect;
    psk_convert_settings settings;
    const psk_listener *listener;
} request;

static void keep_outputs(owner *own, const psk_conversion *conversion)
{
    size_t count = conversion->outputs.count;
    psk_output *outputs = PSK_ARRAY(&own->arena, psk_output, count);

    for (size_t i = 0; i < count; i++) {
        const psk_named_file *made = &conversion->outputs.items[count - 1 - i];
        const char *name = made->name ? made->name
                                      : psk_concat(conversion->arena, conversion->destination.stem,
                                                   conversion->target->extension, "");
        psk_content content;
        int error =
            psk_fetch_payload(conversion->arena, conversion->fs, &made->file.payload, &content);

        if (error) {
            psk_problem problem = psk_read_problem(&own->arena, name, error);

            own->result.code = problem.code;
            own->result.error = problem.text;
            return;
        }
        outputs[i] =
            (psk_output){ psk_strdup(&own->arena, name),
                          psk_strndup(&own->arena, content.bytes, content.size), content.size };
    }
    own->result.outputs = outputs;
    own->result.output_count = count;
}

static void convert_with_files(const request *r, psk_conversion *conversion)
{
    psk_arena *arena = &r->owner->arena;
    psk_converted *result = &r->owner->result;
    const psk_effect *effect = r->file->effects.items[r->effect];
    const char *name = psk_name_of(effect->document->path);
    const char *stem =
        psk_plain_name(arena, effect->name ? effect->name : psk_without_extension(arena, name));
    psk_image_cache images = { 0 };
    psk_log log = { .arena = arena };

    result->input = psk_strdup(arena, psk_effect_name(psk_effect_at(r->file, r->effect)));
    result->system = psk_strdup(arena, effect->name);
    result->from = effect->document->format->name;
    result->to = conversion->target->name;
    conversion->arena = psk_subarena(arena);
    conversion->fs = r->file->fs;
    conversion->log = &log;
    conversion->shown = result->input;
    conversion->destination =
        (psk_destination){ .stem = *stem ? stem : "effect",
                           .source_root = r->file->options.root,
                           .has_common_files = true,
                           .images = r->settings.no_copy_assets ? NULL : &images };
    psk_init_guarded(&images.guarded, conversion->arena);
    psk_convert_into(result, arena, conversion, effect, &r->settings);
    if (result->code == PSK_OK)
        keep_outputs(r->owner, conversion);
    psk_arena_free(conversion->arena);
    PSK_EACH (entry, log.entries)
        if (r->listener && r->listener->message)
            r->listener->message(r->listener->context, entry->code, entry->text);
}

static void answer(void *context)
{
    const request *r = context;
    psk_arena *arena = &r->owner->arena;
    psk_converted *result = &r->owner->result;
    psk_conversion conversion;

    if (r->file && r->file->fault.text) {
        result->code = r->file->fault.code;
        result->error = psk_strdup(arena, r->file->fault.text);
        return;
    }
    if (r->file && r->effect < r->file->effects.count) {
        psk_options options = r->file->options;

        result->error = psk_apply_convert_settings(arena, &r->settings, &options, &conversion);
    } else {
        result->error = "there is no such effect";
    }
    if (result->error)
        result->code = PSK_BAD_REQUEST;
    else
        convert_with_files(r, &conversion);
}

psk_converted *psk_convert_in_memory(psk_file *file, size_t effect,
                                     const psk_convert_settings *settings,
                                     const psk_listener *listener)
{
    request r = {
        .owner = calloc(1, sizeof(owner)), .file = file, .effect = effect, .listener = listener
    };

    if (!r.owner)
        return NULL;
    if (settings)
        r.settings = *settings;
    if (psk_enter(&r.owner->arena, answer, &r))
        return &r.owner->result;
    psk_converted_free(&r.owner->result);
    return NULL;
}

void psk_converted_free(psk_converted *result)
{
    if (result)
        psk_arena_free(&((owner *)result)->arena);
    free(result);
}
