/* Ranks the skills of the units under some paths by cost. */
#include <pskit.h>

#include "compare/cost.h"
#include "compare/skills.h"
#include "project/examine.h"
#include "project/run.h"
#include "project/survey.h"

/* What came of one unit, resource or tileset. */
typedef struct {
    const psk_input *input;
    psk_skill_sums sums;
    psk_diagnostics findings;
    psk_problems unreadable;
} unit;

typedef struct {
    psk_run *run;
    psk_skill_settings settings;
    const psk_project *project;
    PSK_LIST(unit) units; /* of the batch */
    psk_map told;
    PSK_LIST(psk_skill_cost) costs;
} ranking;

static void keep_findings(psk_arena *arena, psk_diagnostics findings, unit *u)
{
    /* A unit need have no effects. */
    PSK_EACH (finding, findings)
        if ((*finding)->rule != PSK_RULE_NOT_AN_EFFECT ||
            !psk_equal((*finding)->file, u->input->path))
            PSK_PUSH(arena, u->findings, psk_copy_diagnostic(arena, *finding));
}

static void add_cues(psk_arena *arena, const psk_examined *part, psk_scale scale,
                     psk_played_cues *cues)
{
    for (size_t i = 0; i < part->effects.count; i++) {
        psk_cost cost = psk_cost_of(arena, psk_play_alone(arena, part->effects.items[i], scale));

        PSK_EACH (cue, part->usages[i].cues)
            PSK_PUSH(arena, *cues, (psk_played_cue){ cue, part->usages[i].label, cost });
    }
}

static void measure_unit(void *context, size_t index, psk_worker *worker)
{
    const ranking *r = context;
    unit *u = &r->units.items[index];
    psk_examined file = psk_examine(r->project, u->input, worker);
    psk_played_cues cues = { 0 };

    PSK_EACH (part, file.parts)
        add_cues(worker->scratch, part, r->run->options.scale, &cues);
    u->sums = psk_add_up_skills(worker->kept, cues);
    keep_findings(worker->kept, file.warnings, u);
    keep_findings(worker->kept, file.errors, u);
    PSK_EACH (problem, file.unreadable)
        PSK_PUSH(worker->kept, u->unreadable,
                 (psk_problem){ problem->code, psk_strdup(worker->kept, problem->text) });
    psk_count_progress(&r->run->options);
}

static psk_skill_cost public_cost(psk_arena *arena, const psk_skill_sum *sum)
{
    psk_cue cue = psk_copy_cue(arena, &sum->cue);
    PSK_LIST(psk_skill_effect) effects = { 0 };

    PSK_EACH (term, sum->terms)
        PSK_PUSH(arena, effects,
                 (psk_skill_effect){ .path = psk_strdup(arena, term->path),
                                     .count = term->count,
                                     .particles = term->each.of[PSK_PARTICLES],
                                     .overdraw = term->each.of[PSK_OVERDRAW] });
    return (psk_skill_cost){ .path = cue.referrer,
                             .unit = cue.owner.name,
                             .event = psk_event_name(cue.event),
                             .skill = cue.skill,
                             .label = psk_cue_label(arena, &cue),
                             .particles = sum->cost.of[PSK_PARTICLES],
                             .overdraw = sum->cost.of[PSK_OVERDRAW],
                             .is_estimate = sum->cost.is_capped,
                             .effects = effects.items,
                             .effect_count = effects.count };
}

static void take_unit(ranking *r, const unit *u)
{
    psk_arena *arena = r->run->arena;

    psk_tell_new_findings(r->run, u->findings, &r->told);
    PSK_EACH (problem, u->unreadable)
        psk_tell_new_problem(r->run, *problem, &r->told);
    PSK_EACH (sum, u->sums)
        PSK_PUSH(arena, r->costs, public_cost(arena, sum));
}

static void process(void *context, psk_batch *batch, psk_items *items)
{
    ranking *r = context;
    psk_team team = psk_team_new(batch->arena, r->run->options.jobs);
    size_t count;
    psk_input **inputs = psk_inputs_of(batch, batch->arena, &count);

    (void)items;
    r->project = batch->project;
    r->units.count = 0;
    for (size_t i = 0; i < count; i++)
        if (inputs[i]->in_scope && psk_is_referrer(inputs[i]) &&
            (inputs[i]->outcome->is_loaded || inputs[i]->named))
            PSK_PUSH(r->run->arena, r->units, (unit){ .input = inputs[i] });
    psk_team_run(&team, r->units.count, measure_unit, r);
    for (size_t i = 0; i < batch->count; i++)
        psk_tell_new_findings(r->run, batch->groups[i]->findings, &r->told);
    PSK_EACH (u, r->units)
        take_unit(r, u);
}

static void fail(void *context, psk_problem problem)
{
    ranking *r = context;

    psk_tell_new_problem(r->run, problem, &r->told);
}

static int costlier_first(const void *first, const void *second)
{
    const psk_skill_cost *a = first;
    const psk_skill_cost *b = second;

    return psk_order_by_cost(a->overdraw, a->particles, b->overdraw, b->particles);
}

static void rank(psk_run *run, void *context)
{
    ranking *r = context;

    r->run = run;
    /* No texture or model changes what a unit's effect costs. */
    run->options.skip_assets = true;
    if (run->paths.count == 0) {
        psk_tell(run, PSK_BAD_REQUEST, "name a mod, or a unit");
        return;
    }
    psk_drive(psk_find_project(run->arena, &run->options, run->paths, false),
              &(psk_driver){ .process = process, .fail = fail, .context = r });
    PSK_SORT(r->costs, costlier_first);
    if (r->costs.count == 0 && run->worst == PSK_OK)
        psk_tell(run, PSK_NOTHING_FOUND,
                 "found no unit that plays an effect; name a mod, or a unit");
    if (r->settings.take && r->costs.count > 0)
        r->settings.take(r->settings.context, r->costs.items, r->costs.count);
}

psk_code psk_rank_skills(const char *const *paths, size_t count, const psk_options *options,
                         const psk_skill_settings *settings, const psk_listener *listener)
{
    ranking r = { .settings = settings ? *settings : (psk_skill_settings){ 0 } };

    return psk_start_run(paths, count, options, listener, rank, &r);
}
