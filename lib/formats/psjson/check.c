/* Checking a psjson document: the walk that reads it, and then the files that it names. */
#include "formats/psjson/psjson.h"

#include "assets/embedded.h"
#include "formats/psjson/read.h"
#include "fs/path.h"
#include "shared/paths.h"

void psjson_lift(psk_checker *c, const psk_use *use, psk_effects *effects)
{
    psk_effect *effect = psjson_read(c, use->document);

    if (effect)
        PSK_PUSH(c->arena, *effects, effect);
}

/* The name of an image that is embedded, or that the game may supply, need lead to no file. */
static void check_images(psk_checker *c, const psk_use *use, const psk_effect *effect,
                         const psk_node *node)
{
    if (node->kind == PSK_NODE_STRING && *node->text &&
        !psk_depends_on_machine(c, use, node->text)) {
        bool needs_file = !psk_path(effect, PSK_TEXTURE_DATA) && !psk_game_gives_textures(effect);

        if (needs_file ||
            psk_locate(c, use, psk_replace(c->arena, node->text, "\\", "/")).presence !=
                PSK_MISSING)
            psk_check_path(c, use, node, "texture");
    }
    PSK_EACH_CHILD (part, node)
        check_images(c, use, effect, part);
}

static void check_textures(psk_checker *c, const psk_use *use, const psk_effect *effect)
{
    const char *data = psk_path(effect, PSK_TEXTURE_DATA);
    const char *fault = data ? psk_unpack_image(c->arena, data).fault : NULL;

    if (psk_path(effect, PSK_TEXTURE))
        check_images(c, use, effect, effect->values[PSK_TEXTURE]->node);
    if (effect->values[PSK_TEXTURES])
        check_images(c, use, effect, effect->values[PSK_TEXTURES]->node);
    if (fault)
        psk_help(psk_report_as(&c->out, PSK_WARNING, PSK_RULE_BAD_TEXTURE,
                               psk_at_value(effect->values[PSK_TEXTURE_DATA]->node),
                               "the embedded image cannot be drawn, since %s", fault),
                 "write base64 of a gzipped PNG, or name a file in texture");
}

/* The paths among a child's overrides start from the child's folder, and are not checked here. */
static void note_overrides(psk_checker *c, const char *child, const psk_node *node)
{
    bool is_model = psk_equal(node->name, psk_params[PSK_MODEL].name);

    if (node->kind == PSK_NODE_STRING && (is_model || psk_image_type_of_name(node->text)))
        psk_note_path(
            c, (psk_written_path){ .node = node,
                                   .kind = is_model ? PSK_PATH_TO_MODEL : PSK_PATH_TO_TEXTURE,
                                   .base = psk_folder_of(c->arena, child),
                                   .overridden = child });
    PSK_EACH_CHILD (part, node)
        note_overrides(c, child, part);
}

static void check_files(psk_checker *c, const psk_use *use, const psk_effect *effect)
{
    static const psk_param assets[] = { PSK_MODEL, PSK_ANIMATION };

    if (!c->skip_assets)
        check_textures(c, use, effect);
    for (size_t i = 0; i < PSK_COUNT(assets) && !c->skip_assets; i++) {
        const char *path = psk_path(effect, assets[i]);

        if (path && !psk_depends_on_machine(c, use, path))
            psk_check_path(c, use, effect->values[assets[i]]->node, psk_params[assets[i]].name);
    }

    PSK_EACH (child, effect->children) {
        const psk_node *path = psk_member(child->reference->node, "path");
        psk_location location = path ? psk_locate_child(c, use, path->text) : (psk_location){ 0 };

        if (!path) {
            check_files(c, use, child->overrides);
            continue;
        }
        psk_report_location(c, use, path, "effect", &location);
        if (psk_can_open(&location)) {
            psk_use childs = psk_child_use(c->arena, use, location.file);

            childs.supplied = child->overrides ? "*" : NULL;
            if (c->paths && child->overrides)
                note_overrides(c, location.file, psk_member(child->reference->node, "overrides"));
            psk_follow(c, path, location.file, childs);
        }
    }
    if (effect->on_arrival)
        check_files(c, use, effect->on_arrival);
}

/* The base is a path too, which must change if the file is moved. */
static void note_base(psk_checker *c, const psk_use *use, const psk_effect *effect)
{
    const psk_node *base = psk_member(psk_member(use->document->root, "source"), "base");
    const char *folder = psk_folder_of(c->arena, use->document->path);

    if (base && !psk_equal(effect->base, folder))
        psk_note_path(
            c, (psk_written_path){ .node = base, .kind = PSK_PATH_TO_OTHER, .base = folder });
}

void psjson_check(psk_checker *c, const psk_use *use)
{
    const psk_effect *effect = psjson_read(c, use->document);
    psk_use own = *use;

    if (!effect)
        return;
    own.base = effect->base;
    own.engine = effect->engine;
    note_base(c, use, effect);
    check_files(c, &own, effect);
    if (effect->on_arrival && !psk_acts(effect, PSK_TRAJECTORY))
        psk_help(
            psk_report(&c->out, PSK_RULE_IGNORED_FIELD,
                       psk_at_value(psk_member(effect->arrival_node, "trigger")),
                       "the effect does not fly, so it never arrives, and this child never starts"),
            "give the effect a trajectory, or the child another trigger");
}
