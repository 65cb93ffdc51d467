#include "project/repoint.h"

#include "assets/g3d.h"
#include "edit/patch.h"
#include "fs/path.h"
#include "project/manifest.h"

#include <errno.h>

static const psk_layout *usual_layout(void)
{
    return psk_layout_of(psk_formats, &(psk_mod){ 0 });
}

static size_t variable_size(const char *path)
{
    return usual_layout()->variable_size(path);
}

const char *psk_end_of_route(psk_arena *arena, const psk_route *route, const char *text)
{
    const char *path = psk_replace(arena, text, "\\", "/");
    size_t variable = variable_size(path);
    const char *start = variable > 0 ? route->variable_folder : route->base;

    return start ? psk_normalize(arena, psk_join(arena, start, path + variable)) : "";
}

static bool serves_all(psk_arena *arena, psk_routes routes, const char *path)
{
    PSK_EACH (route, routes)
        if (route->file && !psk_equal(psk_end_of_route(arena, route, path), route->file))
            return false;
    return true;
}

static bool holds_all(const char *folder, psk_routes routes)
{
    PSK_EACH (route, routes)
        if (route->file && !(psk_below(folder, route->base) && psk_below(folder, route->file)))
            return false;
    return true;
}

/* The shortest relative path that serves all. One that climbs higher than `first` needs may serve
 * other folders of the same depth. */
static const char *shared_path(psk_arena *arena, psk_routes routes, const psk_route *first)
{
    const char *climb = "";

    for (const char *top = first->base;; top = psk_folder_of(arena, top)) {
        const char *below = psk_below(top, first->file);
        const char *path = below ? psk_concat(arena, climb, below, "") : NULL;

        if (path && serves_all(arena, routes, path))
            return *below ? path : psk_normalize(arena, *path ? path : ".");
        /* A path that climbs higher would depend on where the mod is installed. */
        if (psk_is_root(top) || holds_all(top, routes))
            return NULL;
        climb = psk_concat(arena, climb, "../", "");
    }
}

static const char *path_with_variable(psk_arena *arena, const char *old, psk_routes routes,
                                      const psk_route *first)
{
    const char *below =
        first->variable_folder ? psk_below(first->variable_folder, first->file) : NULL;
    const char *path =
        below ? psk_sprintf(arena, "%.*s%s", (int)variable_size(old), old, below) : NULL;

    return path && serves_all(arena, routes, path) ? path : NULL;
}

/* For a file that leaves the shared folder, but has users at different depths. */
static const char *path_from_root(psk_arena *arena, psk_routes routes, const psk_route *first)
{
    const psk_layout *layout = usual_layout();
    const char *shared = first->variable_folder;

    if (!shared || !psk_equal(psk_name_of(shared), layout->shared_folder))
        return NULL;
    PSK_EACH (route, routes)
        if (route->file && !(psk_equal(route->file, first->file) && route->variable_folder &&
                             psk_equal(route->variable_folder, shared)))
            return NULL;

    const char *below = psk_below(psk_folder_of(arena, shared), first->file);

    return below ? psk_concat(arena, layout->root_variable, "/", below) : NULL;
}

const char *psk_path_for_routes(psk_arena *arena, const psk_mention *mention, psk_routes routes)
{
    const char *old = psk_replace(arena, mention->text, "\\", "/");
    const psk_route *first = routes.items;

    if (serves_all(arena, routes, old))
        return mention->text;
    while (!first->file)
        first++;

    const char *path = path_with_variable(arena, old, routes, first);

    if (!path)
        path = shared_path(arena, routes, first);
    if (!path)
        path = path_from_root(arena, routes, first);
    if (!path)
        return NULL;
    if (psk_starts_with(old, "./") && *path != '.')
        path = psk_concat(arena, "./", path, "");
    return strchr(mention->text, '\\') && !strchr(mention->text, '/')
               ? psk_replace(arena, path, "/", "\\")
               : path;
}

static const char *why_not_in_g3d(psk_arena *arena, const char *text)
{
    if (strlen(text) >= PSK_G3D_NAME_SIZE)
        return psk_sprintf(arena, "a model has room for only %d bytes of a texture's path",
                           PSK_G3D_NAME_SIZE - 1);
    if (!psk_equal(psk_lower(arena, text), text))
        return "the engine looks for a model's textures in lower case";
    return NULL;
}

const char *psk_why_not_repointed(psk_arena *arena, const psk_mention *mention, const char *text)
{
    const psk_source *source = mention->source;

    if (source->kind == PSK_SOURCE_MODEL)
        return source->is_fixed ? "pskit does not edit glTF models" : why_not_in_g3d(arena, text);
    if (source->is_fixed)
        return "it is a program, which pskit does not edit";

    const psk_layout *layout = source->document->format->layout;

    return layout && !layout->path_fault(mention->text) ? layout->path_fault(text) : NULL;
}

static int repoint_model(const psk_mentions *all, const psk_source *source, psk_repointings changes,
                         psk_content *before, psk_content *after)
{
    int error = psk_read_file(all->arena, &all->project->fs, source->path, SIZE_MAX - 1, before);

    if (error)
        return error;

    char *bytes = psk_copy(all->arena, before->bytes, before->size + 1);

    PSK_EACH (change, changes) {
        psk_span span = change->mention->span;

        if (span.end > before->size)
            return EIO;
        memset(bytes + span.start, 0, PSK_G3D_NAME_SIZE);
        memcpy(bytes + span.start, change->text, strnlen(change->text, PSK_G3D_NAME_SIZE - 1));
    }
    *after = psk_content_of(bytes, before->size);
    return 0;
}

int psk_repoint(const psk_mentions *all, const psk_source *source, psk_repointings changes,
                psk_content *before, psk_content *after)
{
    psk_patches patches = { .document = source->document };

    if (source->kind == PSK_SOURCE_MODEL)
        return repoint_model(all, source, changes, before, after);
    PSK_EACH (change, changes)
        psk_patch_value(&patches, change->mention->node, change->text);
    *before = source->document->content;
    *after = psk_patched(all->arena, &patches);
    if (!after->bytes)
        return EINVAL;
    if (source->kind == PSK_SOURCE_MANIFEST)
        *after = psk_renew_checksum(all->arena, *before, *after);
    return 0;
}
