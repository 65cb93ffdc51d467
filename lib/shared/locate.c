#include "shared/locate.h"

#include "fs/boundary.h"
#include "fs/path.h"
#include "shared/format.h"

enum { MOST_GUESSES = 8 };

bool psk_depends_on_machine(const psk_checker *c, const psk_use *use, const char *path)
{
    return psk_layout_of(c->host.formats, &use->mod)->depends_on_machine(path) ||
           strstr(path, "://") || psk_starts_with(path, "data:");
}

void psk_guess_upward(const psk_checker *c, const psk_use *use, const char *path,
                      psk_location *location)
{
    const psk_layout *own = use->document->format->layout;
    bool from_root = use->document->format->paths_from_root;
    const char *top = use->mod.root && !from_root ? use->mod.root : NULL;
    const char *folder = use->base;
    size_t guesses = MOST_GUESSES;

    /* An asset root may lie above a mod, by one folder for each in the path. */
    for (const char *part = path; from_root && (part = strchr(part, '/')); part++)
        guesses++;
    for (size_t i = 0; i < guesses && location->presence == PSK_MISSING; i++) {
        if (psk_is_root(folder) || (top && psk_equal(folder, top)))
            return;
        folder = psk_folder_of(c->arena, folder);
        if (own && use->mod.root && own->is_above_referrers(folder))
            return;
        if (psk_is_present(c, folder, path)) {
            location->presence = PSK_FOUND;
            location->file = psk_normalize(c->arena, psk_join(c->arena, folder, path));
        }
    }
}

/* A converted mod keeps its folders, but shares its images with whatever was converted along with
 * it. */
static bool is_shared_asset(psk_arena *arena, const psk_format *format,
                            const psk_location *location)
{
    return format->is_neutral && location->presence == PSK_FOUND &&
           psk_equal(psk_name_of(psk_folder_of(arena, location->file)), PSK_ASSET_FOLDER);
}

static psk_location locate(psk_checker *c, const psk_use *use, const char *path)
{
    const psk_format *format = use->document->format;
    const psk_layout *layout = psk_layout_of(c->host.formats, &use->mod);
    bool in_mod = use->mod.root && psk_below(use->mod.root, use->base);
    psk_location location;

    if (layout->locate_variable(c, use, path, &location))
        return location;
    location = psk_look_in(c, use->base, path);
    if (!use->base_known && (in_mod || format->paths_from_root || format->is_neutral))
        psk_guess_upward(c, use, path, &location);
    if (in_mod && !is_shared_asset(c->arena, format, &location))
        layout->place_in_mod(c, use, path, &location);
    return location;
}

psk_location psk_locate(psk_checker *c, const psk_use *use, const char *path)
{
    psk_location location = locate(c, use, path);

    location.is_barred = psk_is_there(&location) && !psk_may_read(&c->host.fs, location.file);
    return location;
}

psk_location psk_locate_child(psk_checker *c, const psk_use *use, const char *path)
{
    const psk_format *own = use->document->format;
    const psk_format *named = psk_find_format_of_path(c->host.formats, path);

    path = psk_replace(c->arena, path, "\\", "/");
    if (own->is_neutral && named && named != own) {
        int stem = (int)(strlen(path) - strlen(named->extension));
        psk_location converted =
            psk_locate(c, use, psk_sprintf(c->arena, "%.*s%s", stem, path, own->extension));

        if (psk_is_there(&converted))
            return converted;
    }
    return psk_locate(c, use, path);
}
