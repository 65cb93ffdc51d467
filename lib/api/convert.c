/* Converting an open file. */
#include "api/file.h"
#include "convert/conversion.h"
#include "fs/enter.h"

static const psk_converted *convert_anew(psk_file *file)
{
    psk_arena *arena = &file->arena;
    psk_converted *result = psk_copy(arena, &file->last, sizeof *result);
    psk_conversion conversion = { .arena = file->scratch,
                                  .fs = file->fs,
                                  .target = result->target,
                                  .scale = file->options.scale };

    psk_convert_effect(&conversion, file->effects.items[result->effect]);
    PSK_EACH (entry, conversion.entries)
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
    const psk_converted *result = psk_map_get(&file->conversions, key);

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
    if (!file)
        return NULL;
    file->last =
        (psk_converted){ .effect = effect, .target = format ? psk_format_named(format) : NULL };
    file->error = objection(file);
    if (!file->error)
        file->error = psk_enter(&file->arena, convert, file) ? file->last.refusal : PSK_NO_MEMORY;
    return file->last.text;
}

const psk_loss *psk_loss_at(const psk_file *file, size_t index)
{
    return file && index < file->last.losses.count ? &file->last.losses.items[index] : NULL;
}
