#include "project/memo.h"

#include "project/survey.h"

typedef struct {
    uint64_t digest;
    psk_file_role role;
    psk_outcome *outcome;
} entry;

void psk_clear_memo(psk_memo *memo)
{
    memo->entries = (psk_map){ 0 };
    psk_arena_reset(memo->arena);
}

static const char *key_of(psk_arena *arena, const psk_input *input)
{
    const psk_group *group = input->group;

    return psk_sprintf(arena, "%d\n%s\n%s\n%s", (int)group->engine,
                       group->mod.root ? group->mod.root : "",
                       input->config ? input->config->folder : "", input->path);
}

static const entry *entry_for(const psk_memo *memo, psk_arena *scratch, const psk_input *input)
{
    const entry *found = psk_map_get(&memo->entries, key_of(scratch, input));

    return found && found->digest == input->digest ? found : NULL;
}

bool psk_recall(const psk_memo *memo, psk_arena *scratch, psk_input *input)
{
    const entry *found = input->in_scope ? NULL : entry_for(memo, scratch, input);

    if (found) {
        input->role = found->role;
        input->outcome = found->outcome;
    }
    return found != NULL;
}

static bool is_bystander(const psk_project *project, const psk_input *input)
{
    const psk_outcome *outcome = input->outcome;

    if (input->in_scope || input->error || psk_map_get(&project->overlay, input->path))
        return false;
    if (!outcome)
        return true;
    PSK_EACH (reached, outcome->reached)
        if (psk_map_get(&project->overlay, reached->path))
            return false;
    return outcome->findings.count + outcome->unreadable.count == 0;
}

static psk_mod copy_mod(psk_arena *arena, psk_mod mod)
{
    mod.root = psk_strdup(arena, mod.root);
    mod.linked_from = psk_strdup(arena, mod.linked_from);
    return mod;
}

/* A use matters only to an effect in scope, so none is kept. */
static psk_outcome *copy_outcome(psk_arena *arena, const psk_outcome *outcome)
{
    psk_outcome copy = { .is_loaded = outcome->is_loaded,
                         .is_broken = outcome->is_broken,
                         .mod = copy_mod(arena, outcome->mod) };

    PSK_EACH (reached, outcome->reached)
        PSK_PUSH(arena, copy.reached,
                 (psk_reached){ .path = psk_strdup(arena, reached->path),
                                .is_child = reached->is_child,
                                .dormant = reached->dormant,
                                .muted = reached->muted });
    for (size_t engine = 0; engine < PSK_ENGINE_COUNT; engine++)
        PSK_EACH (sign, outcome->signs[engine])
            PSK_PUSH(arena, copy.signs[engine], psk_strdup(arena, *sign));
    return psk_copy(arena, &copy, sizeof copy);
}

void psk_remember(const psk_project *project, psk_arena *scratch, const psk_input *input)
{
    psk_memo *memo = project->memo;

    if (entry_for(memo, scratch, input) || !is_bystander(project, input))
        return;

    entry kept = { .digest = input->digest,
                   .role = input->role,
                   .outcome = input->outcome ? copy_outcome(memo->arena, input->outcome) : NULL };

    psk_map_set(memo->arena, &memo->entries, key_of(memo->arena, input),
                psk_copy(memo->arena, &kept, sizeof kept));
}
