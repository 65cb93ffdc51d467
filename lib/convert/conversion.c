#include "convert/conversion.h"

#include "convert/ledger.h"
#include "convert/load.h"
#include "core/path.h"

/* Outputs are read back from here. Nothing can exist below it, so the disk plays no part. */
#define NOWHERE "/dev/null"

static const char *home_of(const psk_conversion *conversion)
{
    return psk_folder_of(conversion->arena, conversion->source->document->path);
}

/* The path that leads from where `effect` starts its paths to a file beside the output. */
static const char *path_beside_output(const psk_conversion *conversion, const psk_effect *effect,
                                      const char *name)
{
    const char *folder = "";

    if (conversion->target->paths_from_root)
        folder =
            conversion->destination.folder_in_root ? conversion->destination.folder_in_root : "";
    else if (!effect->is_child &&
             (effect->dialect == conversion->target || conversion->target->is_neutral))
        folder = psk_relative(conversion->arena, effect->base, home_of(conversion));
    return psk_normalize(conversion->arena, psk_join(conversion->arena, folder, name));
}

static const char *copy_asset(psk_conversion *conversion, const psk_effect *effect, psk_param param,
                              bool luminance)
{
    const psk_destination *destination = &conversion->destination;
    const char *file = param == PSK_TEXTURE ? effect->texture_file : effect->model_file;
    return file && destination->copy_asset
               ? destination->copy_asset(destination->context, file, luminance)
               : NULL;
}

const char *psk_asset_path(psk_conversion *conversion, const psk_effect *played, psk_param param)
{
    const psk_format *target = conversion->target;
    const char *file = param == PSK_TEXTURE ? played->texture_file : played->model_file;
    bool masks = param == PSK_TEXTURE && psk_flag(played, PSK_LUMINANCE) && !target->has_luminance;
    const char *copy = copy_asset(conversion, played, param, masks);
    const char *start = home_of(conversion);

    psk_keep(played, param);
    if (masks && !copy)
        psk_drop(played, PSK_LUMINANCE,
                 "the texture will draw as a black square; --copy-assets writes one with alpha");
    if (param == PSK_TEXTURE)
        psk_keep(played, PSK_LUMINANCE);
    if (copy)
        return path_beside_output(conversion, played, copy);
    if (!psk_path(played, param))
        return NULL;
    if (!file) {
        psk_approximate(played, param,
                        "only the file's name is kept, since its folder is not known");
        return psk_sprintf(conversion->arena, "%.100s", psk_name_of(psk_path(played, param)));
    }
    if (target->paths_from_root && conversion->destination.source_root)
        start = conversion->destination.source_root;
    else if (played->dialect == target && !played->is_child)
        start = played->base;
    return psk_relative(conversion->arena, start, file);
}

static const char *write_text(const psk_conversion *conversion, const psk_effect *effect)
{
    psk_text text = { .arena = conversion->arena };

    conversion->target->write(&text, effect, conversion->scale);
    return psk_string(&text);
}

static bool name_is_taken(const psk_conversion *conversion, const char *name)
{
    const psk_destination *destination = &conversion->destination;

    PSK_EACH (output, conversion->outputs)
        if (psk_equal(output->name, name))
            return true;
    return destination->is_taken && destination->is_taken(destination->context, name);
}

/* A dot parts the two stems, and the child's has none, so no two inputs make the same name. */
static const char *add_child_output(psk_conversion *conversion, const psk_child *child,
                                    const char *text)
{
    psk_arena *arena = conversion->arena;
    const char *own = psk_plain_name(arena, child->path ? psk_stem_of(arena, child->path) : "");
    const char *stem = psk_sprintf(
        arena, "%s.%s", psk_plain_name(arena, conversion->destination.stem), *own ? own : "child");
    const char *name = psk_sprintf(arena, "%s%s", stem, conversion->target->extension);

    PSK_EACH (output, conversion->outputs)
        if (psk_equal(output->text, text))
            return output->name;
    for (int number = 2; name_is_taken(conversion, name); number++)
        name = psk_sprintf(arena, "%s-%d%s", stem, number, conversion->target->extension);
    PSK_PUSH(arena, conversion->outputs, (psk_output){ name, text });
    return name;
}

const char *psk_convert_child(psk_conversion *conversion, const psk_child *child,
                              const psk_profile *parent, psk_trigger trigger)
{
    if (!child->merged || !conversion->destination.stem) {
        psk_mark(child->reference, PSK_DROPPED,
                 child->merged ? "it needs a file of its own, so give -o"
                               : "its file cannot be found");
        return NULL;
    }

    psk_profile profile = psk_profile_as_child(child->merged, parent, child->trigger, trigger);
    const char *name = add_child_output(
        conversion, child,
        write_text(conversion, conversion->target->adapt(conversion, child->merged, &profile)));

    psk_mark(child->reference, child->trigger == trigger ? PSK_KEPT : PSK_APPROXIMATED,
             child->trigger == trigger
                 ? NULL
                 : psk_sprintf(conversion->arena,
                               "written to %s, which the engine starts in another way", name));
    return conversion->target->paths_from_root ? path_beside_output(conversion, child->merged, name)
                                               : name;
}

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
    psk_checker c = psk_checker_new(arena, (psk_host){ .overlay = &overlay });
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

psk_effect *psk_read_back(const psk_conversion *conversion)
{
    psk_effect *effect = NULL;

    reread(conversion, &effect);
    return effect;
}

/* `user` starts the path: the effect itself, or the merged child whose override it is. */
static void repoint(psk_conversion *conversion, psk_effect *effect, const psk_effect *user,
                    psk_param param)
{
    const char *name = psk_path(effect, param) ? copy_asset(conversion, user, param, false) : NULL;
    psk_arena *arena = conversion->arena;

    if (name && user != effect)
        effect->values[param]->text =
            psk_relative(arena, user->base, psk_join(arena, home_of(conversion), name));
    else if (name)
        effect->values[param]->text = path_beside_output(conversion, effect, name);
}

static const char *stated_text(psk_conversion *conversion, psk_effect *stated);

/* The copy has the overrides merged into it, so the reference needs none. */
static void bring_child(psk_conversion *conversion, psk_effect *parent, psk_child *child)
{
    const char *name = add_child_output(conversion, child, stated_text(conversion, child->merged));

    child->path = child->reference->text = path_beside_output(conversion, parent, name);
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
    return write_text(conversion, target->retarget && conversion->engine != stated->engine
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
    conversion->refusal = checked ? NULL : reread(conversion, NULL);
    psk_write_ledger(conversion, stated, played);
}

void psk_convert_effect(psk_conversion *conversion, const psk_effect *stated)
{
    const psk_format *target = conversion->target;
    bool same_kind = !target->retarget || !conversion->kind || conversion->kind == stated->kind;

    conversion->source = stated;
    if (!conversion->engine || !target->retarget)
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
