/* Ranks the effects under some paths by cost, and finds those that play the same. */
#include <pskit.h>

#include "compare/cost.h"
#include "compare/likeness.h"
#include "project/reader.h"

typedef struct {
    psk_effect_cost cost;
    const char *likeness; /* NULL if it has errors, so that what it plays is not known */
} measured;

typedef PSK_LIST(measured) measurements;

typedef struct {
    psk_reader reader;
    psk_cost_settings settings;
    PSK_LIST(psk_effect_cost) costs;
    psk_map firsts; /* by likeness: the path of the first that has it */
} ranking;

static psk_effect_cost copy_of(psk_arena *arena, psk_effect_cost cost)
{
    const char **used_by = PSK_ARRAY(arena, const char *, cost.used_by_count);

    for (size_t i = 0; i < cost.used_by_count; i++)
        used_by[i] = psk_strdup(arena, cost.used_by[i]);
    cost.used_by = used_by;
    cost.path = psk_strdup(arena, cost.path);
    return cost;
}

static void measure_file(psk_reader *reader, const psk_input *input, const psk_examined *file,
                         psk_worker *worker, psk_result *result)
{
    measurements *all = result->data = PSK_NEW(worker->kept, measurements);
    psk_arena *arena = worker->scratch;

    (void)input;
    for (size_t i = 0; i < file->effects.count; i++) {
        const psk_usage *usage = &file->usages[i];
        const psk_effect *played =
            psk_play_alone(arena, file->effects.items[i], reader->run->options.scale);
        psk_cost cost = psk_cost_of(arena, played);
        psk_effect_cost shown = { .path = usage->label,
                                  .used_by = usage->used_by.items,
                                  .used_by_count = usage->used_by.count,
                                  .particles = cost.of[PSK_PARTICLES],
                                  .overdraw = cost.of[PSK_OVERDRAW],
                                  .is_estimate = cost.is_capped };
        measured m = { .cost = copy_of(worker->kept, shown) };

        if (file->errors.count == 0)
            m.likeness =
                psk_strdup(worker->kept, psk_likeness_of(arena, &reader->project->fs, played));
        if (cost.is_capped)
            psk_remark(&result->log, PSK_OK,
                       "%s: it is too dense or too long to play in full, so its figures are "
                       "estimates",
                       usage->label);
        PSK_PUSH(worker->kept, *all, m);
    }
}

static void take_costs(psk_reader *reader, const psk_result *result)
{
    ranking *r = (ranking *)reader;
    psk_arena *arena = reader->run->arena;
    const measurements *all = result->data;

    PSK_EACH (m, *all) {
        psk_effect_cost cost = copy_of(arena, m->cost);

        cost.same_as = m->likeness ? psk_map_get(&r->firsts, m->likeness) : NULL;
        if (m->likeness && !cost.same_as)
            psk_map_set(arena, &r->firsts, psk_strdup(arena, m->likeness),
                        psk_strdup(arena, cost.path));
        PSK_PUSH(arena, r->costs, cost);
    }
}

static int costlier_first(const void *first, const void *second)
{
    const psk_effect_cost *a = first;
    const psk_effect_cost *b = second;

    return psk_order_by_cost(a->overdraw, a->particles, b->overdraw, b->particles);
}

static void rank(psk_run *run, void *context)
{
    ranking *r = context;

    r->reader = (psk_reader){ .run = run, .work = measure_file, .take = take_costs };
    psk_read_all(&r->reader);
    PSK_SORT(r->costs, costlier_first);
    if (r->settings.take && r->costs.count > 0)
        r->settings.take(r->settings.context, r->costs.items, r->costs.count);
}

psk_code psk_rank_costs(const char *const *paths, size_t count, const psk_options *options,
                        const psk_cost_settings *settings, const psk_listener *listener)
{
    ranking r = { .settings = settings ? *settings : (psk_cost_settings){ 0 } };

    return psk_start_run(paths, count, options, listener, rank, &r);
}
