#include "project/diff.h"

#include "compare/cost.h"
#include "fs/boundary.h"
#include "fs/file.h"
#include "fs/path.h"
#include "project/uses.h"

typedef struct {
    psk_run *run;
    psk_diff_side side;
    psk_team team;
    const psk_project *project;
    const char *typed_root; /* absolute, with its links as they were typed */
    psk_map told;
    PSK_LIST(psk_input *) inputs; /* of the batch */
    psk_examined *files;          /* one for each of `inputs` */
} reading;

static const char *absolute(const reading *r, const char *shown)
{
    const char *start = psk_is_absolute(shown) ? "" : r->project->working_folder;

    return psk_normalize(r->run->arena, psk_join(r->run->arena, start, shown));
}

static const char *from_root(const reading *r, const char *shown)
{
    const char *path = absolute(r, shown);
    const char *below = psk_below(r->typed_root, path);

    return below ? below : psk_relative(r->run->arena, r->side.root, path);
}

static void fail(void *context, psk_problem problem)
{
    reading *r = context;

    psk_tell_new_problem(r->run, problem, &r->told);
}

/* Even a warning means that something was left unread. */
static void tell(reading *r, const psk_diagnostic *finding)
{
    psk_run *run = r->run;
    const char *key = psk_sprintf(run->arena, "%s:%zu:%zu:%s:%s", finding->path,
                                  finding->start.line, finding->start.column, finding->message,
                                  finding->used_by ? finding->used_by : "");

    if (psk_map_add(run->arena, &r->told, key))
        psk_tell_finding(run, finding);
    run->worst = psk_worse_code(run->worst, PSK_HAS_ERRORS);
}

/* In a folder, a unit need have no effects, and its gaps are judged once both sides are read. */
static bool tell_errors(reading *r, const psk_examined *part, bool is_referrer_in_folder)
{
    bool any = part->unreadable.count > 0;

    PSK_EACH (message, part->unreadable)
        fail(r, *message);
    PSK_EACH (error, part->errors) {
        if (is_referrer_in_folder &&
            ((*error)->rule == PSK_RULE_MISSING_FILE || (*error)->rule == PSK_RULE_NOT_AN_EFFECT))
            continue;
        tell(r, *error);
        any = true;
    }
    return any;
}

static void tell_warnings(reading *r, const psk_examined *part)
{
    PSK_EACH (warning, part->warnings)
        tell(r, *warning);
}

static bool tell_of_lost_children(reading *r, const char *shown, const psk_effect *played)
{
    bool any = false;

    PSK_EACH (child, played->children) {
        if (!child->merged && child->path)
            fail(r, (psk_problem){ PSK_CANNOT_READ,
                                   psk_sprintf(r->run->arena, "%s: its child %s cannot be loaded",
                                               shown, child->path) });
        if (child->merged ? tell_of_lost_children(r, shown, child->merged) : child->path != NULL)
            any = true;
    }
    return any;
}

static void add_part(reading *r, const psk_examined *part, bool is_bare)
{
    psk_arena *arena = r->run->arena;
    psk_diff_effect common = { .file = psk_relative(arena, r->side.root, part->path),
                               .system = "",
                               .use = part->name ? psk_concat(arena, "#", part->name, "") : "",
                               .format = part->format ? part->format->name : "",
                               .is_bare = is_bare,
                               .has_unread_assets = part->warnings.count > 0,
                               .missing = part->is_unused ? (psk_diagnostics){ 0 } : part->missing,
                               .has_errors = tell_errors(r, part, false) };

    if (part->effects.count == 0 || common.has_errors)
        tell_warnings(r, part);
    if (part->effects.count == 0 && common.has_errors)
        PSK_PUSH(arena, r->side.effects, common);
    for (size_t i = 0; i < part->effects.count; i++) {
        psk_effect *stated = part->effects.items[i];
        psk_diff_effect effect = common;

        /* A splash from another file is compared by itself. */
        stated->on_arrival = is_bare || psk_holds_splash(stated) ? stated->on_arrival : NULL;
        effect.stated = stated;
        effect.played = psk_play(arena, stated, r->run->options.scale);
        if (stated->name && part->effects.count > 1)
            effect.system = psk_concat(arena, "#", stated->name, "");
        /* With every child loaded, the warnings are of assets, which tell_unknowns() sums up. */
        if (tell_of_lost_children(r, part->shown, effect.played)) {
            effect.has_errors = true;
            tell_warnings(r, part);
        }
        PSK_EACH (referrer, part->usages[i].used_by)
            PSK_PUSH(arena, effect.used_by, from_root(r, *referrer));
        effect.cues = part->usages[i].cues;
        PSK_EACH (cue, effect.cues) {
            cue->referrer = from_root(r, cue->referrer);
            cue->mesh = NULL; /* it is compared as a value of the effect */
        }
        PSK_PUSH(arena, r->side.effects, effect);
    }
}

static void add_referrer(reading *r, const psk_examined *referrer)
{
    psk_arena *arena = r->run->arena;
    const char *file = psk_relative(arena, r->side.root, referrer->path);

    if (!tell_errors(r, referrer, r->side.is_folder))
        psk_map_add(arena, &r->side.sound_referrers, file);
    if (!r->side.is_folder)
        tell_warnings(r, referrer);
    PSK_EACH (error, referrer->errors)
        if (r->side.is_folder && (*error)->rule == PSK_RULE_MISSING_FILE)
            PSK_PUSH(arena, r->side.gaps, (psk_diff_gap){ .referrer = file, .finding = *error });
}

static void add_file(reading *r, const psk_examined *file)
{
    PSK_EACH (part, file->parts) {
        bool is_first = part == file->parts.items;

        part->is_unused = file->is_unused;

        if (!file->is_referrer)
            add_part(r, part, is_first);
        else if (is_first)
            add_referrer(r, part);
        /* An effect file in the folder gives all its uses itself. */
        else if (!r->side.is_folder || !psk_below(r->side.root, part->path))
            add_part(r, part, false);
    }
}

static void place_side(reading *r, const psk_input *input)
{
    psk_arena *arena = r->run->arena;
    const psk_argument *argument = input->argument;

    if (r->side.root)
        return;
    r->side.root = psk_folder_of(arena, psk_strdup(arena, argument->path));
    r->side.mod_root = psk_strdup(arena, input->group->mod.root);
    r->typed_root = psk_folder_of(arena, absolute(r, argument->shown));
}

/* Even in a unit that the engine never loads, broken text may hide a use. */
static void add_syntax_errors(const reading *r, const psk_input *input, psk_worker *worker,
                              psk_examined *referrer)
{
    psk_input_task t = { .project = r->project, .input = input };
    psk_content content;

    psk_start_task(&t, worker);
    if (psk_fetch_content(&t.checker, referrer->path, &content) == 0)
        psk_read_document(&t.checker, referrer->path, content, referrer->format);
    psk_take_findings(&t, referrer);
}

static void examine_one(void *context, size_t index, psk_worker *worker)
{
    reading *r = context;
    psk_worker lasting = *worker;

    lasting.scratch = psk_subarena(worker->kept);
    r->files[index] = psk_examine_to_keep(r->project, r->inputs.items[index], &lasting);
    if (r->files[index].is_referrer && r->files[index].parts.items->errors.count == 0)
        add_syntax_errors(r, r->inputs.items[index], &lasting, r->files[index].parts.items);
}

static void process(void *context, psk_batch *batch, psk_items *items)
{
    reading *r = context;
    size_t count;
    psk_input **inputs = psk_inputs_of(batch, batch->arena, &count);

    (void)items;
    r->project = batch->project;
    r->inputs.count = 0;
    /* A broken unit hides its overrides, so units are read too. */
    for (size_t i = 0; i < count; i++)
        if (psk_is_wanted(inputs[i]) ||
            (inputs[i]->in_scope && !inputs[i]->error && inputs[i]->role == PSK_REFERRING_FILE))
            PSK_PUSH(r->run->arena, r->inputs, inputs[i]);
    r->files = PSK_ARRAY(batch->arena, psk_examined, r->inputs.count);
    psk_team_run(&r->team, r->inputs.count, examine_one, r);
    for (size_t i = 0; i < r->inputs.count; i++) {
        place_side(r, r->inputs.items[i]);
        add_file(r, &r->files[i]);
    }
}

static psk_diff_side read_side(psk_run *run, const char *path)
{
    reading r = { .run = run, .team = psk_team_new(run->arena, run->options.jobs) };
    psk_strings paths = { .items = &path, .count = 1, .capacity = 1 };
    psk_project *project = psk_find_project(run->arena, &run->options, paths, false);

    r.project = project;
    r.side.fs = &project->fs;
    r.side.is_folder = !psk_equal(path, "-") && psk_is_folder(r.side.fs, path);
    if (r.side.is_folder) {
        r.side.root = psk_real_path(run->arena, r.side.fs, path);
        r.typed_root = absolute(&r, path);
    }
    psk_drive(project, &(psk_driver){ .process = process, .fail = fail, .context = &r });
    return r.side;
}

static void work_out_costs(void *entries, size_t index, psk_worker *worker)
{
    psk_diff_entry *entry = &((psk_diff_entry *)entries)[index];

    entry->old_cost = psk_figures_of(worker->scratch, entry->old ? entry->old->played : NULL);
    entry->new_cost = psk_figures_of(worker->scratch, entry->new ? entry->new->played : NULL);
}

/* By the same gap on the other side, or by an effect of that referrer that came or went. */
static bool is_explained(const psk_diff_gap *gap, const psk_diff_side *other,
                         psk_diff_entries entries, psk_diff_status status)
{
    PSK_EACH (twin, other->gaps)
        if (psk_equal(twin->referrer, gap->referrer) &&
            psk_equal(twin->finding->message, gap->finding->message))
            return true;
    PSK_EACH (entry, entries)
        PSK_EACH (referrer, entry->used_by)
            if (entry->status == status && psk_equal(*referrer, gap->referrer))
                return true;
    return false;
}

static void tell_gaps(psk_run *run, const psk_diff_side *side, const psk_diff_side *other,
                      psk_diff_entries entries, psk_diff_status status)
{
    PSK_EACH (gap, side->gaps) {
        psk_code before = run->worst;

        psk_tell_finding(run, gap->finding);
        run->worst = psk_worse_code(
            before, is_explained(gap, other, entries, status) ? PSK_OK : PSK_HAS_ERRORS);
    }
}

/* A texture that both sides lack is old news, but one that only one lacks breaks that side. */
static void tell_of_lost_assets(psk_run *run, psk_diff_entries entries)
{
    reading r = { .run = run };

    PSK_EACH (entry, entries) {
        if (!entry->old || !entry->new || entry->old->missing.count == entry->new->missing.count)
            continue;

        const psk_diff_effect *worse =
            entry->old->missing.count > entry->new->missing.count ? entry->old : entry->new;

        PSK_EACH (finding, worse->missing)
            tell(&r, *finding);
    }
}

static const char *shown_unknown(const psk_run *run, const psk_diff_sides *sides,
                                 const psk_diff_unknown *unknown)
{
    const psk_diff_side *side = unknown->is_old ? &sides->old : &sides->new;

    return psk_sprintf(run->arena, "%s in the %s version",
                       psk_relative(run->arena, side->root, unknown->file),
                       unknown->is_old ? "old" : "new");
}

/* A mod may have hundreds of links that lead outside, so those share one message. */
static void tell_unknowns(psk_run *run, const psk_diff_sides *sides)
{
    PSK_LIST(const psk_diff_unknown *) outside = { 0 };

    PSK_EACH (unknown, sides->notes->unknowns) {
        if (psk_may_read(unknown->is_old ? sides->old.fs : sides->new.fs, unknown->file))
            psk_tell(run, PSK_CANNOT_READ, "cannot read %s, so it is unknown whether it differs",
                     shown_unknown(run, sides, unknown));
        else
            PSK_PUSH(run->arena, outside, unknown);
    }
    if (outside.count == 0)
        return;

    /* The root that is advised need not hold a side that was read in full. */
    run->barred.folders = (psk_map){ 0 };
    PSK_EACH (unknown, outside) {
        const psk_diff_side *side = (*unknown)->is_old ? &sides->old : &sides->new;

        psk_note_in_barred(&run->barred, &run->barred.folders, run->arena,
                           psk_real_path(run->arena, side->fs, side->root));
    }
    psk_tell(run, PSK_OUTSIDE_ROOT,
             "it is unknown whether %zu texture or model file%s changed, such as %s: this run may "
             "not read outside the mod",
             outside.count, psk_plural(outside.count), shown_unknown(run, sides, outside.items[0]));
}

static void compare_sides(psk_diff_sides *sides, psk_differences *found)
{
    found->are_folders = sides->old.is_folder;
    if (found->are_folders)
        found->moves = psk_follow_moves(sides, &found->entries);
    psk_pair_effects(sides, &found->entries);
    psk_order_entries(sides->arena, found->entries);
    if (found->are_folders)
        found->referrers = psk_compare_referrers(sides, found->entries);
}

static const char one_of_each[] = "--diff takes two files or two folders, and not one of each";

static const char *fault_of(const psk_fs *fs, const char *old, const char *new)
{
    if (psk_equal(old, "-") && psk_equal(new, "-"))
        return "only one side of --diff can be standard input";
    if (psk_exists(fs, old) && psk_exists(fs, new) &&
        psk_is_folder(fs, old) != psk_is_folder(fs, new))
        return one_of_each;
    return NULL;
}

bool psk_diff_paths(psk_run *run, psk_differences *found)
{
    psk_diff_entries *entries = &found->entries;
    const psk_fs fs = psk_fs_of(&run->options);
    const char *fault = fault_of(&fs, run->paths.items[0], run->paths.items[1]);
    psk_diff_sides sides = { .arena = run->arena,
                             .skips_assets = run->options.skip_assets,
                             .notes = PSK_NEW(run->arena, psk_diff_notes) };
    psk_team team = psk_team_new(run->arena, run->options.jobs);

    if (fault) {
        psk_tell(run, PSK_BAD_REQUEST, "%s", fault);
        return false;
    }
    sides.old = read_side(run, run->paths.items[0]);
    sides.new = read_side(run, run->paths.items[1]);
    if (sides.old.effects.count + sides.new.effects.count == 0 && run->worst == PSK_OK)
        psk_tell(run, PSK_NOTHING_FOUND, "found no particle effects");
    if (sides.old.root && sides.new.root &&sides.old.is_folder == sides.new.is_folder)
        compare_sides(&sides, found);
    else if (run->worst == PSK_OK)
        psk_tell(run, PSK_NOTHING_FOUND, "%s", one_of_each);
    tell_gaps(run, &sides.old, &sides.new, *entries, PSK_DIFF_ADDED);
    tell_gaps(run, &sides.new, &sides.old, *entries, PSK_DIFF_REMOVED);
    if (psk_are_two_versions(&sides))
        tell_of_lost_assets(run, *entries);
    tell_unknowns(run, &sides);
    psk_team_run(&team, entries->count, work_out_costs, entries->items);
    PSK_EACH (entry, *entries)
        if (entry->status == PSK_DIFF_UNREADABLE)
            run->worst = psk_worse_code(run->worst, PSK_HAS_ERRORS);
    return true;
}
