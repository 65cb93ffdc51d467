#include "fs/plan.h"

#include "fs/file.h"
#include "fs/names.h"
#include "fs/path.h"
#include "fs/save.h"

#include <inttypes.h>

/* A file or a folder. */
typedef struct psk_plan_place {
    const char *real, *folded;
    struct psk_plan_place *parent; /* NULL at the top */
    bool exists, is_folder;
    bool is_reserved; /* it is new, and Windows lets nothing have its name */
    bool is_listed;
    psk_map names, folded_names; /* of what it holds, once it is listed */
} place;

void psk_plan_read(psk_plan *plan, const char *path)
{
    PSK_PUSH(plan->arena, plan->reads, path);
}

static const char *identity_of(psk_arena *arena, const psk_status *status)
{
    return psk_sprintf(arena, "%" PRIx64 ":%" PRIx64, status->device, status->inode);
}

/* Only a file that exists can be one that is read, so a run into a new folder never comes here. */
static const char *find_read(psk_plan *plan, const psk_status *wanted)
{
    for (; plan->identified < plan->reads.count; plan->identified++) {
        const char *path = plan->reads.items[plan->identified];
        psk_status status;

        if (psk_status_of(&psk_disk, path, &status) != 0 || status.type != PSK_ENTRY_FILE)
            continue;

        const char *identity = identity_of(plan->arena, &status);

        if (!psk_map_get(&plan->identities, identity))
            psk_map_set(plan->arena, &plan->identities, identity, (void *)path);
    }
    return psk_map_get(&plan->identities, identity_of(plan->arena, wanted));
}

static bool is_reserved(psk_arena *arena, const char *path)
{
    return !psk_equal(psk_portable_name(arena, psk_name_of(path)), psk_name_of(path));
}

static place *folder_at(psk_plan *plan, const char *path)
{
    psk_arena *arena = plan->arena;
    place *found = psk_map_get(&plan->folders, path);

    if (found)
        return found;

    const char *above = psk_folder_of(arena, path);

    found = PSK_NEW(arena, place);
    *found = (place){ .real = path, .exists = true, .is_folder = true };
    if (!psk_equal(above, path)) {
        found->parent = folder_at(plan, above);
        found->real = psk_join(arena, found->parent->real, psk_name_of(path));
        found->exists = found->parent->exists && psk_is_folder(&psk_disk, path);
        found->is_reserved = !found->exists && is_reserved(arena, path);
        if (found->exists && !psk_is_true_folder(path))
            found->real = psk_real_path(arena, &psk_disk, path);
    }
    found->folded = psk_fold_case(arena, found->real);
    psk_map_set(arena, &plan->folders, path, found);
    return found;
}

/* Two folders that are both there already are none of this run's making. */
static bool clashes(const place *a, const place *b)
{
    return !psk_equal(psk_name_of(a->real), psk_name_of(b->real)) &&
           !(a->is_folder && a->exists && b->is_folder && b->exists);
}

static const char *tell_clash(psk_arena *arena, const char *name, const char *other)
{
    return psk_sprintf(arena, "%s differs only in letter case from %s", name, other);
}

static const char *fault_of(const psk_plan *plan, const place *part)
{
    for (; part; part = part->parent) {
        const place *other = psk_map_get(&plan->spellings, part->folded);
        const char *name = psk_name_of(part->real);

        /* A place that has been claimed had no fault, and nor had its folders. */
        if (other == part)
            break;
        if (part->is_reserved)
            return psk_sprintf(plan->arena, "Windows does not allow the name '%s'", name);
        /* On a disk that ignores case, a file has a spelling for each spelling of its folder. */
        if (other &&
            (clashes(part, other) || (!part->is_folder && !psk_equal(part->real, other->real))))
            return tell_clash(plan->arena, name,
                              psk_concat(plan->arena, "the output ", psk_name_of(other->real), ""));
    }
    return NULL;
}

psk_slot psk_plan_look(psk_plan *plan, const char *path)
{
    psk_arena *arena = plan->arena;
    place *parent = folder_at(plan, psk_folder_of(arena, path));
    place *own = PSK_NEW(arena, place);
    psk_slot slot = { .place = psk_join(arena, parent->real, psk_name_of(path)), .own = own };
    psk_status status;

    slot.exists = parent->exists && psk_status_of(&psk_disk, path, &status) == 0;

    bool is_file = slot.exists && status.type == PSK_ENTRY_FILE;
    bool is_stream = psk_is_open_stream(path);

    if (is_file)
        slot.read_as = find_read(plan, &status);
    /* A stream is added to, so what it holds is never in the way. */
    slot.exists = slot.exists && !is_stream;
    slot.claimant = psk_map_get(&plan->claims, slot.place);
    *own = (place){ .real = slot.place,
                    .folded = psk_fold_case(arena, slot.place),
                    .parent = parent,
                    .is_reserved = !is_file && !is_stream && is_reserved(arena, path) };
    slot.fault = fault_of(plan, own);
    return slot;
}

static void keep_spelling(psk_plan *plan, const place *part)
{
    for (; part && !psk_map_get(&plan->spellings, part->folded); part = part->parent)
        psk_map_set(plan->arena, &plan->spellings, part->folded, (void *)part);
}

void psk_plan_claim(psk_plan *plan, const psk_slot *slot, void *claimant)
{
    psk_map_set(plan->arena, &plan->claims, slot->place, claimant);
    keep_spelling(plan, slot->own);
}

const char *psk_plan_claim_folder(psk_plan *plan, const char *path)
{
    const place *folder = folder_at(plan, path);
    const char *fault = fault_of(plan, folder);

    if (!fault)
        keep_spelling(plan, folder);
    return fault;
}

/* The name in `folder` that is `name` in another case, unless it has `name` too; or NULL. */
static const char *twin_in(psk_arena *arena, place *folder, const char *name)
{
    psk_entries entries = { 0 };

    if (folder->exists && !folder->is_listed)
        psk_list_folder(arena, &psk_disk, folder->real, &entries);
    folder->is_listed = true;
    PSK_EACH (entry, entries) {
        psk_map_add(arena, &folder->names, entry->name);
        psk_map_set(arena, &folder->folded_names, psk_fold_case(arena, entry->name),
                    (void *)entry->name);
    }
    if (folder->names.count == 0 || psk_map_get(&folder->names, name))
        return NULL;
    return psk_map_get(&folder->folded_names, psk_fold_case(arena, name));
}

const char *psk_plan_clash_on_disk(psk_plan *plan, const char *top, const char *path)
{
    psk_arena *arena = plan->arena;

    if (!folder_at(plan, top)->exists)
        return NULL;
    while (psk_below(top, path) && !psk_equal(top, path)) {
        const char *name = psk_name_of(path);

        path = psk_folder_of(arena, path);

        const char *twin = twin_in(arena, folder_at(plan, path), name);

        if (twin)
            return tell_clash(arena, name, psk_concat(arena, twin, ", which is there already", ""));
    }
    return NULL;
}
