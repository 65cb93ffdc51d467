/* Checks a batch: first the files that use effects, then whatever those did not reach. */
#include "project/survey.h"

#include "fs/path.h"
#include "project/absent.h"
#include "project/engine.h"
#include "project/memo.h"
#include "shared/suppress.h"

typedef struct {
    const psk_project *project;
    PSK_LIST(psk_input *) inputs;
} pass;

static void check_one(void *context, size_t index, psk_worker *worker)
{
    const pass *p = context;

    psk_check_input(p->project, p->inputs.items[index], worker);
    if (p->project->linting)
        psk_count_progress(p->project->options);
}

static void run_pass(const psk_batch *batch, const psk_team *team,
                     bool (*wanted)(const psk_input *input))
{
    pass p = { batch->project };

    for (size_t i = 0; i < batch->count; i++)
        PSK_EACH (input, batch->groups[i]->inputs)
            if (!(*input)->tried && wanted(*input))
                PSK_PUSH(team->arena, p.inputs, *input);
    psk_team_run(team, p.inputs.count, check_one, &p);
    if (batch->project->memo)
        PSK_EACH (input, p.inputs)
            psk_remember(batch->project, team->arena, *input);
}

static bool may_use_effects(const psk_input *input)
{
    const psk_mod *mod = &input->group->mod;

    return !input->in_scope || input->is_linked ||
           psk_layout_of(psk_formats, mod)->may_be_referrer(mod, input->path);
}

static bool is_unreached(const psk_input *input)
{
    return !input->reached;
}

static void forget(psk_group *group)
{
    PSK_EACH (item, group->inputs)
        **item = (psk_input){ .path = (*item)->path,
                              .argument = (*item)->argument,
                              .config = (*item)->config,
                              .group = group,
                              .in_scope = (*item)->in_scope,
                              .named = (*item)->named,
                              .is_absent = (*item)->is_absent,
                              .is_linked = (*item)->is_linked };
    group->owners = group->broken = (psk_map){ 0 };
    group->findings = (psk_diagnostics){ 0 };
    group->unreadable = (psk_problems){ 0 };
    group->effect_count = group->referrer_count = 0;
}

static void note_use(psk_arena *arena, psk_input *input, const psk_reached *reached)
{
    if (!input->use) {
        input->use = &reached->use;
    } else if (reached->use.supplied &&
               !(input->use->supplied && strstr(input->use->supplied, reached->use.supplied))) {
        psk_use *merged = psk_copy(arena, input->use, sizeof *merged);

        merged->supplied =
            merged->supplied ? psk_sprintf(arena, "%s %s", merged->supplied, reached->use.supplied)
                             : reached->use.supplied;
        input->use = merged;
    }
}

static void mark_reached(psk_arena *arena, const psk_input *from, bool dormant)
{
    PSK_EACH (reached, from->outcome->reached) {
        psk_input *input = psk_map_get(&from->group->by_path, reached->path);

        if (input && reached->dormant == dormant) {
            input->reached = true;
            input->is_used = input->is_used || (psk_is_referrer(from) && reached->referrer);
            note_use(arena, input, reached);
        }
    }
}

static void take_referrers(psk_arena *arena, psk_group *group)
{
    for (int dormant = 0; dormant < 2; dormant++)
        PSK_EACH (input, group->inputs)
            if (psk_is_referrer(*input))
                mark_reached(arena, *input, dormant);
    PSK_EACH (input, group->inputs)
        if (psk_is_referrer(*input) && (*input)->outcome->is_loaded &&
            !(*input)->outcome->mod.is_part)
            psk_map_set(arena, &group->owners, (*input)->outcome->mod.root,
                        &(*input)->outcome->mod);
    PSK_EACH (input, group->inputs)
        if (psk_is_referrer(*input) && (*input)->outcome->is_broken)
            psk_map_add(arena, &group->broken, psk_folder_of(arena, (*input)->path));
}

/* A child counts only as its parents use it. Of effects that include each other, the first stays.
 */
static void discard_children(psk_arena *arena, const psk_group *group)
{
    psk_map children = { 0 };

    PSK_EACH (input, group->inputs)
        if ((*input)->outcome)
            PSK_EACH (reached, (*input)->outcome->reached)
                psk_map_add(arena, &children, reached->path);
    for (int in_cycle = 0; in_cycle < 2; in_cycle++) {
        PSK_EACH (item, group->inputs) {
            psk_input *input = *item;

            if (input->role == PSK_REFERRING_FILE ||
                (psk_map_get(&children, input->path) != NULL) != in_cycle)
                continue;
            input->discarded = input->reached;
            if (!input->discarded && input->outcome)
                mark_reached(arena, input, false);
        }
    }
}

static void note_referrals(psk_arena *arena, const psk_group *group)
{
    PSK_EACH (item, group->inputs) {
        const psk_input *from = *item;

        if (!from->outcome || from->discarded ||
            (psk_is_referrer(from) && !from->outcome->is_loaded))
            continue;
        PSK_EACH (reached, from->outcome->reached) {
            psk_input *input =
                reached->referrer ? psk_map_get(&group->by_path, reached->path) : NULL;

            if (input)
                PSK_PUSH(arena, input->referrals,
                         (psk_referral){ .from = from, .reached = reached });
        }
    }
}

static void gather(psk_arena *arena, const psk_project *project, psk_group *group,
                   psk_diagnostics *all)
{
    psk_map counted = { 0 };

    PSK_EACH (item, group->inputs) {
        const psk_input *input = *item;
        const psk_format *format = psk_source_format_of_path(input->path);

        if (input->error && !input->outcome && input->in_scope && !input->reached &&
            (input->named || format))
            PSK_PUSH(arena, group->unreadable,
                     psk_read_problem(arena,
                                      psk_shown_path(arena, project, input->argument, input->path),
                                      input->error));
        group->referrer_count += input->in_scope && input->role == PSK_REFERRING_FILE;
        group->effect_count += input->in_scope && input->role == PSK_EFFECT_FILE && !input->reached;
        if (!input->outcome || input->discarded)
            continue;

        bool unused = psk_is_unused(arena, input);

        PSK_EACH (finding, input->outcome->findings) {
            if ((*finding)->rule == PSK_RULE_UNUSED_EFFECT && !psk_owner_of(arena, input))
                continue;
            (*finding)->dormant = unused ? PSK_UNUSED : (*finding)->dormant;
            (*finding)->found_from = input->path;
            PSK_PUSH(arena, *all, *finding);
        }
        PSK_EACH (reached, input->outcome->reached)
            group->effect_count += !reached->muted && psk_map_add(arena, &counted, reached->path);
        PSK_EACH (message, input->outcome->unreadable)
            if (psk_map_add(arena, &counted, message->text))
                PSK_PUSH(arena, group->unreadable, *message);
    }
}

static bool is_same_mistake(const psk_diagnostic *a, const psk_diagnostic *b)
{
    return a->start.offset == b->start.offset && a->rule == b->rule &&
           psk_equal(a->path, b->path) && psk_equal(a->message, b->message);
}

/* Whether the suppression could have been used by a check that did not run. */
static bool is_excused(const psk_project *project, const psk_group *group,
                       const psk_diagnostic *finding)
{
    const psk_input *input = psk_map_get(&group->by_path, finding->file);
    bool needs_assets = psk_rule_traits[finding->silences].needs_files;

    return finding->rule == PSK_RULE_UNUSED_SUPPRESSION &&
           (!input || !input->in_scope || (needs_assets && project->options->skip_assets));
}

static void word_for_its_uses(psk_arena *arena, psk_diagnostic *finding, size_t others)
{
    bool depends_on_use = psk_rule_traits[finding->rule].depends_on_use;

    if (finding->used_by && others > 0)
        finding->used_by = psk_sprintf(arena, "%s and %zu more", finding->used_by, others);
    if (finding->used_by && depends_on_use)
        finding->message =
            psk_sprintf(arena, "%s (used by %s)", finding->message, finding->used_by);
    if (finding->dormant && finding->severity != PSK_NOTE) {
        finding->severity = PSK_WARNING;
        finding->message =
            psk_sprintf(arena, "%s (never loaded: %s)", finding->message, finding->dormant);
    }
}

/* A mistake is reported once, where it is written, however many uses it breaks. */
static void conclude(psk_arena *arena, const psk_project *project, psk_group *group)
{
    psk_diagnostics all = { 0 };

    take_referrers(arena, group);
    discard_children(arena, group);
    if (!project->linting)
        note_referrals(arena, group);
    gather(arena, project, group, &all);
    psk_add_doubts(arena, project, group, &all);
    PSK_SORT(all, psk_compare_diagnostics);
    psk_apply_suppressions(all);
    for (size_t i = 0, next; i < all.count; i = next) {
        psk_diagnostic *finding = all.items[i];

        for (next = i + 1; next < all.count && is_same_mistake(finding, all.items[next]);)
            next++;
        word_for_its_uses(arena, finding, next - i - 1);
        if (project->options->hides_no_error && finding->hidden && finding->severity == PSK_ERROR) {
            finding->hidden = false;
            finding->severity = PSK_WARNING;
        }
        if (!finding->hidden && finding->severity >= project->options->least &&
            (project->linting || finding->rule != PSK_RULE_UNUSED_SUPPRESSION) &&
            !is_excused(project, group, finding))
            PSK_PUSH(arena, group->findings, finding);
    }
}

static void conclude_one(void *context, size_t index, psk_worker *worker)
{
    const psk_batch *batch = context;

    conclude(worker->kept, batch->project, batch->groups[index]);
}

static void analyse(psk_batch *batch)
{
    psk_arena *arena = batch->analysis;

    psk_arena_reset(arena);

    psk_team team = psk_team_new(arena, batch->project->options->jobs);

    for (size_t i = 0; i < batch->count; i++) {
        forget(batch->groups[i]);
        batch->groups[i]->engine = PSK_AUTO;
        batch->groups[i]->doubts = (psk_diagnostics){ 0 };
    }
    run_pass(batch, &team, may_use_effects);
    for (size_t i = 0; i < batch->count; i++) {
        psk_group *group = batch->groups[i];

        psk_choose_engine(arena, group);
        /* The first pass went by the usual engine. */
        if (group->engine && group->engine != group->mod.layout->usual_engine)
            forget(group);
    }
    run_pass(batch, &team, may_use_effects);
    for (size_t i = 0; i < batch->count; i++)
        take_referrers(arena, batch->groups[i]);
    run_pass(batch, &team, is_unreached);
    for (size_t i = 0; i < batch->count; i++)
        psk_check_absent_referrers(arena, batch->project, batch->groups[i], team.workers);
    psk_team_run(&team, batch->count, conclude_one, batch);
}

static bool add_used_files(const psk_batch *batch, psk_group *group)
{
    size_t count = group->inputs.count;

    for (size_t i = 0; i < count; i++) {
        const psk_input *from = group->inputs.items[i];

        if (psk_is_referrer(from))
            PSK_EACH (reached, from->outcome->reached)
                if (!reached->is_child)
                    psk_add_used_file(batch->project, batch->arena, from, reached->path);
    }
    if (group->inputs.count == count)
        return false;
    psk_sort_inputs(group);
    return true;
}

/* To lint an effect, it is enough that a unit leads to it. The other tools need it as an input. */
void psk_analyse(psk_batch *batch)
{
    bool has_grown = false;

    analyse(batch);
    for (size_t i = 0; i < batch->count && !batch->project->linting; i++)
        has_grown = add_used_files(batch, batch->groups[i]) || has_grown;
    if (has_grown)
        analyse(batch);
}
