/* Lists the textures and models under some paths. */
#include <pskit.h>

#include "project/assets.h"

static const char *const status_names[] = {
    [PSK_ASSET_USED] = "used",       [PSK_ASSET_NOT_LOADED] = "not-loaded",
    [PSK_ASSET_UNKNOWN] = "unknown", [PSK_ASSET_UNUSED] = "unused",
    [PSK_ASSET_MISSING] = "missing",
};

static psk_asset public_asset(const psk_surveyed_asset *asset)
{
    return (psk_asset){ .path = asset->path,
                        .kind = asset->is_model ? "model" : "texture",
                        .status = status_names[asset->status],
                        .size = asset->size,
                        .used_by = asset->used_by.items,
                        .used_by_count = asset->used_by.count,
                        .is_found_by_name = asset->is_found_by_name };
}

static bool names_only_files(psk_strings paths)
{
    PSK_EACH (path, paths)
        if (psk_equal(*path, "-"))
            return false;
    return paths.count > 0;
}

static void list(psk_run *run, void *context)
{
    const psk_asset_settings *settings = context;

    if (!names_only_files(run->paths)) {
        psk_tell(run, PSK_BAD_REQUEST, "name a mod, a folder or a file to list the assets of");
        return;
    }

    psk_assets surveyed = psk_survey_assets(run);
    PSK_LIST(psk_asset) assets = { 0 };

    PSK_EACH (asset, surveyed)
        PSK_PUSH(run->arena, assets, public_asset(asset));
    if (assets.count == 0 && run->worst == PSK_OK)
        psk_tell(run, PSK_NOTHING_FOUND, "found no textures or models");
    if (settings->take && assets.count > 0)
        settings->take(settings->context, assets.items, assets.count);
}

psk_code psk_list_assets(const char *const *paths, size_t count, const psk_options *options,
                         const psk_asset_settings *settings, const psk_listener *listener)
{
    psk_asset_settings own = settings ? *settings : (psk_asset_settings){ 0 };

    return psk_start_run(paths, count, options, listener, list, &own);
}
