#include "common/plan.h"

#include "core/file.h"
#include "core/path.h"
#include "platform/save.h"

#include <inttypes.h>

typedef struct {
    const char *real;
    bool exists;
} folder;

void cli_plan_read(cli_plan *plan, const char *path)
{
    PSK_PUSH(plan->arena, plan->reads, path);
}

static const char *identity_of(psk_arena *arena, const psk_status *status)
{
    return psk_sprintf(arena, "%" PRIx64 ":%" PRIx64, status->device, status->inode);
}

/* Only a file that exists can be one that is read, so a run into a new folder never comes here. */
static const char *find_read(cli_plan *plan, const psk_status *wanted)
{
    for (; plan->identified < plan->reads.count; plan->identified++) {
        const char *path = plan->reads.items[plan->identified];
        psk_status status;

        if (psk_status_of(path, &status) != 0 || status.type != PSK_ENTRY_FILE)
            continue;

        const char *identity = identity_of(plan->arena, &status);

        if (!psk_map_get(&plan->identities, identity))
            psk_map_set(plan->arena, &plan->identities, identity, (void *)path);
    }
    return psk_map_get(&plan->identities, identity_of(plan->arena, wanted));
}

static const folder *folder_at(cli_plan *plan, const char *path)
{
    static const folder top = { .real = "/", .exists = true };
    psk_arena *arena = plan->arena;
    const folder *known = psk_equal(path, "/") ? &top : psk_map_get(&plan->folders, path);

    if (known)
        return known;

    const folder *parent = folder_at(plan, psk_folder_of(arena, path));
    folder *found = PSK_NEW(arena, folder);

    found->real = psk_join(arena, parent->real, psk_name_of(path));
    found->exists = parent->exists && psk_is_folder(path);
    if (found->exists && !psk_is_true_folder(path))
        found->real = psk_real_path(arena, path);
    psk_map_set(arena, &plan->folders, path, found);
    return found;
}

cli_spot cli_plan_look(cli_plan *plan, const char *path)
{
    const folder *parent = folder_at(plan, psk_folder_of(plan->arena, path));
    cli_spot spot = { .place = psk_join(plan->arena, parent->real, psk_name_of(path)) };
    psk_status status;

    spot.exists = parent->exists && psk_status_of(path, &status) == 0;
    if (spot.exists && status.type == PSK_ENTRY_FILE)
        spot.read_as = find_read(plan, &status);
    /* A stream is added to, so what it holds is never in the way. */
    spot.exists = spot.exists && !psk_is_open_stream(path);
    spot.claimant = psk_map_get(&plan->claims, spot.place);
    return spot;
}

void cli_plan_claim(cli_plan *plan, const cli_spot *spot, void *claimant)
{
    psk_map_set(plan->arena, &plan->claims, spot->place, claimant);
}
