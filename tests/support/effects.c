#include "support/effects.h"

#include "convert/load.h"
#include "sim/measure.h"

examined examine(psk_arena *arena, const psk_format *format, const char *bytes, size_t size)
{
    psk_checker *c = PSK_NEW(arena, psk_checker);
    psk_content content = { psk_strndup(arena, bytes, size), size, size };
    /* Nothing is below /dev/null, so no path in the text can lead to a file. */
    psk_use use = { .base = "/dev/null" };
    examined result = { 0 };

    *c = psk_checker_new(arena, (psk_host){ .formats = psk_formats });
    result.document = use.document = psk_read_document(c, "/dev/null/effect", content, format);
    psk_check_use(c, &use);
    result.effects = psk_load_effects(c, &use);
    psk_detach(&c->out, arena, &result.findings);
    PSK_SORT(result.findings, psk_compare_diagnostics);
    PSK_EACH (finding, result.findings)
        result.has_errors = result.has_errors || (*finding)->severity == PSK_ERROR;
    return result;
}

psk_conversion converted(psk_arena *arena, const psk_effect *effect, const psk_format *target)
{
    psk_conversion conversion = { arena,
                                  &psk_disk,
                                  target,
                                  PSK_DEFAULT_SCALE,
                                  .destination.stem = "effect",
                                  .length_factor = 1 };

    psk_convert_effect(&conversion, effect);
    return conversion;
}

const char *main_text(const psk_conversion *conversion)
{
    return psk_main_text(conversion);
}

static const char *again(psk_arena *arena, const psk_format *from, const char *text,
                         const psk_format *to)
{
    examined read = examine(arena, from, text, strlen(text));

    if (read.has_errors || read.effects.count != 1)
        return "(it cannot be read back)";

    psk_conversion conversion = converted(arena, read.effects.items[0], to);

    return conversion.refusal ? conversion.refusal : main_text(&conversion);
}

/* An author's comments stay in their own format, and do not pass through psjson. */
static const char *without_comments(psk_arena *arena, const psk_format *format, const char *text)
{
    examined read = examine(arena, format, text, strlen(text));

    if (read.has_errors || read.effects.count != 1)
        return text;
    ((psk_document *)read.effects.items[0]->document)->comments.count = 0;

    psk_conversion conversion = converted(arena, read.effects.items[0], format);

    return main_text(&conversion);
}

static const char *check_target(psk_arena *arena, const psk_effect *effect,
                                const psk_format *target)
{
    const psk_format *psjson = psk_format_named("psjson");
    psk_conversion conversion = converted(arena, effect, target);
    const char *text = main_text(&conversion);

    if (conversion.refusal)
        return psk_sprintf(arena, "the %s has an error: %s\n%s", target->name, conversion.refusal,
                           text);

    if (!psk_can_read(target))
        return NULL;
    if (examine(arena, target, text, strlen(text)).has_errors)
        return psk_sprintf(arena, "the %s was let through with an error:\n%s", target->name, text);

    /* What was adapted is normalized first, since it may state a default that has no need to be. */
    const char *normal = effect->document->format == target || target->is_neutral
                             ? text
                             : again(arena, target, text, target);
    const char *second = again(arena, target, normal, target);
    const char *returned = again(arena, psjson, again(arena, target, normal, psjson), target);

    if (!psk_equal(normal, second))
        return psk_sprintf(arena, "a second pass changes the %s:\n%s\n%s", target->name, normal,
                           second);
    if (!psk_equal(without_comments(arena, target, normal), returned))
        return psk_sprintf(arena, "psjson changes the %s:\n%s\n%s", target->name, normal, returned);
    return NULL;
}

const char *broken_promise(psk_arena *arena, const psk_format *format, const char *bytes,
                           size_t size)
{
    enum { FEW_PARTICLES = 300 };
    examined read = examine(arena, format, bytes, size);
    const char *broken = NULL;

    if (read.has_errors || read.effects.count == 0)
        return NULL;
    for (const psk_format *const *target = psk_formats; *target && !broken; target++)
        broken = check_target(arena, read.effects.items[0], *target);

    sim_step(sim_player_new(arena, psk_play(arena, read.effects.items[0], PSK_DEFAULT_SCALE), 1,
                            FEW_PARTICLES),
             2);
    return broken;
}
