#include "project/uses.h"

#include "project/attacks.h"
#include "project/survey.h"

/* Returns the index of the part that stands for it. */
static size_t add_use(psk_use_list *list, const psk_input *referrer, const char *file,
                      const psk_use *use)
{
    size_t index = list->whole->parts.count;

    if (list->is_full)
        return PSK_NO_USE;

    psk_worker own = psk_lend_worker(list);
    psk_examined part = psk_load_use(list, &own, file, *use);

    part.key = psk_key_of_part(own.scratch, &part, use->is_overridden ? referrer->path : NULL);

    const size_t *known = psk_map_get(&list->by_key, part.key);

    if (!known && !psk_has_room_for_part(list))
        return PSK_NO_USE;
    if (known) {
        index = *known;
        psk_take_back_worker(list, &own);
    } else {
        psk_name_use(list, &part, referrer, use->is_overridden);
        psk_note_key(list, part.key, index);
        PSK_PUSH(list->worker->scratch, list->whole->parts, part);
    }
    index = psk_add_splash(list, index, referrer, use);
    psk_credit_part(list, index,
                    psk_shown_path(list->notes, list->project, referrer->argument, referrer->path),
                    use->cue);
    return index;
}

static void add_overrides_of(psk_use_list *list, const psk_input *referrer)
{
    psk_references references = psk_references_of(list, referrer);

    PSK_EACH (reference, references)
        if (reference->use.is_overridden && psk_equal(reference->file, list->input->path))
            add_use(list, referrer, reference->file, &reference->use);
}

/* A child's overrides are a part of its parent, and make no use of their own. */
static bool overrides(const psk_referral *referral)
{
    return !referral->reached->is_child && referral->reached->use.is_overridden;
}

void psk_add_overridden_uses(psk_use_list *list)
{
    const psk_input *last = NULL;

    PSK_EACH (referral, list->input->referrals) {
        if (overrides(referral) && referral->from != last) {
            last = referral->from;
            add_overrides_of(list, last);
        }
    }
}

bool psk_needs_no_bare_file(const psk_use_list *list)
{
    PSK_EACH (referral, list->input->referrals)
        if (!overrides(referral))
            return false;
    PSK_EACH (part, list->whole->parts)
        if (psk_is_sound_part(part))
            return true;
    return false;
}

static void add_plain_use(psk_use_list *list, const psk_referral *referral)
{
    const psk_use *bare = list->input->use;
    const psk_reached *reached = referral->reached;

    if (reached->is_child || !bare ||
        (reached->use.kind == bare->kind && psk_equal(reached->use.base, bare->base))) {
        psk_credit_part(list, psk_add_splash(list, 0, referral->from, &reached->use),
                        reached->referrer, reached->use.cue);
        return;
    }
    if (!list->has_bare_key)
        psk_note_key(list, psk_key_of_part(list->notes, list->whole->parts.items, NULL), 0);
    list->has_bare_key = true;
    add_use(list, referral->from, reached->path, &reached->use);
}

void psk_add_plain_uses(psk_use_list *list)
{
    for (int late = 0; late < 2; late++)
        PSK_EACH (referral, list->input->referrals)
            if (!overrides(referral) &&
                psk_waits_for_splashes(list, &referral->reached->use) == late)
                add_plain_use(list, referral);
    psk_give_bare_file_a_splash(list);
}

void psk_add_own_uses(psk_use_list *list, psk_references references)
{
    size_t *indices = PSK_ARRAY(list->worker->scratch, size_t, references.count);

    list->listed = list->input;
    list->references = references;
    for (int late = 0; late < 2; late++)
        for (size_t i = 0; i < references.count; i++)
            if (psk_waits_for_splashes(list, &references.items[i].use) == late)
                indices[i] =
                    add_use(list, list->input, references.items[i].file, &references.items[i].use);
    if (list->project->options->joining != PSK_JOIN_EACH)
        psk_join_own_parts(list, indices);
}
