#include "convert/conversion.h"

#include "convert/ledger.h"
#include "convert/load.h"
#include "core/path.h"
#include "format/outputs.h"

/* Outputs are read back from here. Nothing can exist below it, so the disk plays no part. */
#define NOWHERE "/dev/null"

static void lay_over(psk_arena *arena, psk_map *overlay, const char *path, const char *text)
{
    psk_content content = { .bytes = text, .size = strlen(text), .whole_size = strlen(text) };

    psk_map_set(arena, overlay, psk_normalize(arena, path),
                psk_copy(arena, &content, sizeof content));
}

/* Returns the first error in the outputs, or NULL. */
static const char *reread(const psk_conversion *conversion, psk_effect **effect)
{
    psk_arena *arena = conversion->arena;
    const psk_format *target = conversion->target;
    const char *in_root = target->paths_from_root ? conversion->destination.folder_in_root : NULL;
    const char *folder = psk_join(arena, NOWHERE, in_root ? in_root : "");
    const char *path = psk_join(arena, folder, target->extension);
    psk_map overlay = { 0 };
    psk_checker c =
        psk_checker_new(arena, (psk_host){ .formats = psk_formats, .overlay = &overlay });
    psk_use use = { .base = NOWHERE, .engine = conversion->engine };
    psk_content content;

    PSK_EACH (output, conversion->outputs)
        lay_over(arena, &overlay, output->name ? psk_join(arena, folder, output->name) : path,
                 output->text);
    c.out.least = PSK_ERROR;
    c.skip_assets = true;
    c.scale = conversion->scale;
    psk_fetch_content(&c, path, &content);
    use.document = psk_read_document(&c, path, content, target);
    if (conversion->source->dialect == target && !conversion->kind)
        use.kind = conversion->source->kind;
    psk_check_use(&c, &use);
    PSK_EACH (finding, c.out.findings)
        if (!conversion->source->partial || (*finding)->rule != PSK_RULE_MISSING_FIELD)
            return (*finding)->message;
    if (effect) {
        psk_effects effects = psk_load_effects(&c, &use);

        *effect = effects.count > 0 ? effects.items[0] : NULL;
    }
    return NULL;
}

/* The first error in the outputs, or NULL. */
static const char *find_fault(const psk_conversion *conversion)
{
    const psk_format *target = conversion->target;
    const char *fault = NULL;

    if (psk_can_read(target))
        return reread(conversion, NULL);
    PSK_EACH (output, conversion->outputs)
        if (!fault)
            fault = target->verify(conversion->arena, output->text);
    return fault;
}

psk_effect *psk_read_back(const psk_conversion *conversion)
{
    psk_effect *effect = NULL;

    if (psk_can_read(conversion->target))
        reread(conversion, &effect);
    return effect;
}

/* `user` starts the path: the effect itself, or the merged child whose override it is. */
static void repoint(psk_conversion *conversion, psk_effect *effect, const psk_effect *user,
                    psk_param param)
{
    const char *name =
        psk_path(effect, param) ? psk_copy_asset(conversion, user, param, false) : NULL;
    psk_arena *arena = conversion->arena;

    if (name && user != effect)
        effect->values[param]->text =
            psk_relative(arena, user->base, psk_join(arena, psk_source_folder(conversion), name));
    else if (name)
        effect->values[param]->text = psk_path_beside_output(conversion, effect, name);
}

static const char *stated_text(psk_conversion *conversion, psk_effect *stated);

/* The copy has the overrides merged into it, so the reference needs none. */
static void bring_child(psk_conversion *conversion, psk_effect *parent, psk_child *child)
{
    const char *name =
        psk_add_child_output(conversion, child, stated_text(conversion, child->merged));

    child->path = child->reference->text = psk_path_beside_output(conversion, parent, name);
    /* The ledger sees only the parent, so what the copy leaves behind is named there. */
    PSK_EACH (leftover, child->merged->leftovers)
        PSK_PUSH(conversion->arena, parent->leftovers, *leftover);
    if (child->overrides)
        PSK_EACH (leftover, child->overrides->leftovers)
            PSK_PUSH(conversion->arena, parent->leftovers, *leftover);
    child->overrides = NULL;
}

/* Points `stated` at the copies of whatever goes with it, and writes it. */
static const char *stated_text(psk_conversion *conversion, psk_effect *stated)
{
    static const psk_param assets[] = { PSK_TEXTURE, PSK_MODEL };
    const psk_format *target = conversion->target;

    PSK_EACH (child, stated->children)
        if (child->path && child->merged && conversion->destination.needs_children &&
            child->merged->dialect == target)
            bring_child(conversion, stated, child);
    for (size_t i = 0; i < PSK_COUNT(assets); i++) {
        repoint(conversion, stated, stated, assets[i]);
        PSK_EACH (child, stated->children)
            if (child->path && child->overrides && child->merged)
                repoint(conversion, child->overrides, child->merged, assets[i]);
    }
    return psk_written_text(conversion, target->retarget && conversion->engine != stated->engine
                                            ? target->retarget(conversion, stated)
                                            : stated);
}

static bool write_as_stated(psk_conversion *conversion, const psk_effect *source)
{
    psk_effect *stated = psk_deep_copy(conversion->arena, source);
    const char *text = stated_text(conversion, stated);
    psk_effect *read_back = NULL;

    PSK_PUSH(conversion->arena, conversion->outputs, (psk_output){ NULL, text });
    conversion->refusal = reread(conversion, &read_back);
    if (!read_back)
        return false;
    psk_mark_by_comparing(conversion, stated, read_back);
    psk_write_ledger(conversion, stated, NULL);
    return true;
}

static void write_adapted(psk_conversion *conversion, const psk_effect *source)
{
    psk_effect *stated = psk_deep_copy(conversion->arena, source);
    const psk_effect *played = psk_play(conversion->arena, stated, conversion->scale);
    psk_profile profile = psk_profile_of(played);
    const psk_format *target = conversion->target;
    const psk_effect *adapted = target->adapt(conversion, played, &profile);
    psk_text text = { .arena = conversion->arena };
    bool checked = false;

    if (target->write_checked)
        checked = target->write_checked(&text, adapted, conversion->scale);
    else
        target->write(&text, adapted, conversion->scale);
    PSK_PUSH(conversion->arena, conversion->outputs, (psk_output){ NULL, psk_string(&text) });
    conversion->refusal = checked ? NULL : find_fault(conversion);
    psk_write_ledger(conversion, stated, played);
}

void psk_convert_effect(psk_conversion *conversion, const psk_effect *stated)
{
    const psk_format *target = conversion->target;
    bool same_kind = !target->has_kinds || !conversion->kind || conversion->kind == stated->kind;

    conversion->source = stated;
    if (!conversion->engine || !target->has_engines)
        conversion->engine = stated->engine;
    if ((target->is_neutral || (stated->dialect == target && same_kind)) &&
        write_as_stated(conversion, stated))
        return;
    /* An edited psjson may say what its own format cannot. It is then converted like any other. */
    if (target->adapt) {
        conversion->outputs.count = conversion->assumed.count = 0;
        write_adapted(conversion, stated);
    }
}
