#include "project/shared_uses.h"

typedef struct {
    const char *key;
    psk_usage usage;
} keyed_usage;

typedef struct {
    const psk_input *input;
    PSK_LIST(keyed_usage) uses;
} referrer;

typedef struct {
    const psk_project *project;
    PSK_LIST(referrer) referrers;
} gathering;

static void list_uses(void *context, size_t index, psk_worker *worker)
{
    const gathering *g = context;
    referrer *r = &g->referrers.items[index];
    psk_examined whole = psk_examine_to_keep(g->project, r->input, worker);

    PSK_EACH (part, whole.parts)
        if (part->key && part->effects.count > 0)
            PSK_PUSH(worker->kept, r->uses,
                     (keyed_usage){ .key = psk_strdup(worker->kept, part->key),
                                    .usage = part->usages[0] });
}

static void merge(psk_arena *arena, psk_map *usages, const keyed_usage *use)
{
    psk_usage *all = psk_map_get(usages, use->key);

    if (!all) {
        all = PSK_NEW(arena, psk_usage);
        psk_map_set(arena, usages, use->key, all);
    }
    PSK_EACH (path, use->usage.used_by)
        PSK_PUSH(arena, all->used_by, *path);
    PSK_EACH (cue, use->usage.cues)
        PSK_PUSH(arena, all->cues, *cue);
}

psk_map psk_gather_usages(psk_arena *arena, const psk_project *project, psk_input *const *inputs,
                          size_t count)
{
    gathering g = { .project = project };
    psk_map usages = { 0 };

    for (size_t i = 0; i < count; i++)
        if (inputs[i]->role == PSK_REFERRING_FILE)
            PSK_PUSH(arena, g.referrers, (referrer){ .input = inputs[i] });
    if (g.referrers.count < 2)
        return usages;

    psk_team team = psk_team_new(arena, project->options->jobs);

    psk_team_run(&team, g.referrers.count, list_uses, &g);
    PSK_EACH (r, g.referrers)
        PSK_EACH (use, r->uses)
            merge(arena, &usages, use);
    return usages;
}
