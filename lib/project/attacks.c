#include "project/attacks.h"

#include "project/survey.h"

/* NULL if there is none. */
static const psk_reference *find_splash(psk_references references, const psk_use *projectile)
{
    if (projectile->splash.file)
        PSK_EACH (reference, references)
            if (reference->use.overrides->span.start == projectile->splash.offset)
                return reference;
    return NULL;
}

/* It has no effects, and an empty key, if the projectile has no splash. */
static psk_examined load_splash(psk_use_list *list, psk_worker *worker, const psk_input *referrer,
                                const psk_use *projectile)
{
    const psk_reference *reference =
        projectile->splash.file ? find_splash(psk_references_of(list, referrer), projectile) : NULL;

    if (!reference)
        return (psk_examined){ .key = "" };

    psk_examined splash = psk_load_use(list, worker, reference->file, reference->use);

    splash.key = psk_key_of_part(worker->scratch, &splash,
                                 reference->use.is_overridden ? referrer->path : NULL);
    return splash;
}

/* Adds a part that is the projectile at `index` again, with no splash yet. */
static size_t repeat_projectile(psk_use_list *list, size_t index, const psk_input *referrer,
                                const psk_use *use)
{
    psk_arena *arena = list->worker->scratch;
    psk_examined part =
        psk_load_use(list, list->worker, list->whole->parts.items[index].path, *use);

    psk_name_use(list, &part, referrer, use->is_overridden);
    part.has_other_splash = true;
    PSK_PUSH(arena, list->whole->parts, part);
    return list->whole->parts.count - 1;
}

/* Returns the index of the part that is the projectile at `index` with the splash of `use`. The
 * first splash goes to that part itself. */
static size_t join_splash(psk_use_list *list, size_t index, const psk_input *referrer,
                          const psk_use *use)
{
    const char *place = psk_sprintf(list->notes, "%zu", index);
    const char *alone = psk_map_get(&list->joined, place);
    bool is_taken = alone != NULL;
    psk_worker own = psk_lend_worker(list);

    if (!is_taken) {
        alone = list->whole->parts.items[index].key ? list->whole->parts.items[index].key : "";
        psk_map_set(list->notes, &list->joined, place, (void *)alone);
    }

    psk_examined splash = load_splash(list, &own, referrer, use);
    const char *key = psk_concat(own.scratch, alone, "+", splash.key);
    const size_t *known = psk_map_get(&list->by_key, key);

    if (known || (is_taken && !psk_has_room_for_part(list))) {
        psk_take_back_worker(list, &own);
        return known ? *known : PSK_NO_USE;
    }
    if (is_taken)
        index = repeat_projectile(list, index, referrer, use);

    psk_examined *part = &list->whole->parts.items[index];

    part->key = key;
    psk_note_key(list, key, index);
    if (psk_is_sound_part(part) && psk_is_sound_part(&splash))
        part->effects.items[0]->on_arrival = splash.effects.items[0];

    return index;
}

static void name_splash(psk_arena *arena, psk_effect *projectile, const char *file)
{
    PSK_EACH (known, projectile->splash_files)
        if (psk_equal(*known, file))
            return;
    PSK_PUSH(arena, projectile->splash_files, psk_strdup(arena, file));
}

static bool joins(const psk_use_list *list, const psk_effect *projectile, const psk_use *use)
{
    psk_joining joining = list->project->options->joining;

    if (joining == PSK_JOIN_EACH)
        return true;
    /* A unit's splashes are parts already, which psk_join_own_parts() uses. */
    return joining == PSK_JOIN_FIRST && !list->whole->is_referrer && use->splash.file &&
           projectile->splash_files.count == 0;
}

size_t psk_add_splash(psk_use_list *list, size_t index, const psk_input *referrer,
                      const psk_use *use)
{
    const psk_examined *part = &list->whole->parts.items[index];

    if (use->kind != PSK_PROJECTILE || !psk_is_sound_part(part))
        return index;
    if (joins(list, part->effects.items[0], use))
        index = join_splash(list, index, referrer, use);
    part = &list->whole->parts.items[index];
    if (use->splash.file && psk_is_sound_part(part))
        name_splash(list->worker->scratch, part->effects.items[0], use->splash.file);
    return index;
}

bool psk_waits_for_splashes(const psk_use_list *list, const psk_use *use)
{
    return list->project->options->joining == PSK_JOIN_EACH && use->kind == PSK_PROJECTILE &&
           !use->splash.file;
}

void psk_give_bare_file_a_splash(psk_use_list *list)
{
    const psk_examined *bare = list->whole->parts.items;

    if (!psk_is_sound_part(bare) || bare->usages->used_by.count > 0 ||
        bare->effects.items[0]->kind != PSK_PROJECTILE)
        return;
    PSK_EACH (referral, list->input->referrals) {
        if (referral->reached->use.splash.file) {
            psk_add_splash(list, 0, referral->from, &referral->reached->use);
            return;
        }
    }
}

void psk_join_own_parts(psk_use_list *list, const size_t *indices)
{
    psk_references references = list->references;
    psk_examined *parts = list->whole->parts.items;

    for (size_t i = 0; i < references.count; i++) {
        const psk_reference *reference = find_splash(references, &references.items[i].use);

        if (!reference)
            continue;

        const psk_examined *projectile = &parts[indices[i]];
        const psk_examined *splash = &parts[indices[reference - references.items]];

        if (psk_is_sound_part(projectile) && psk_is_sound_part(splash) &&
            !projectile->effects.items[0]->on_arrival) {
            projectile->effects.items[0]->on_arrival = splash->effects.items[0];
            splash->usages->plays_on_arrival = true;
        }
    }
}
