/* Reads one side of a diff, and keeps its effects. */
#include "psdump/diff.h"

#include "fs/file.h"
#include "fs/path.h"
#include "project/uses.h"

typedef struct {
    cli *c;
    diff_side side;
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

    return psk_normalize(r->c->arena, psk_join(r->c->arena, start, shown));
}

static const char *from_root(const reading *r, const char *shown)
{
    const char *path = absolute(r, shown);
    const char *below = psk_below(r->typed_root, path);

    return below ? below : psk_relative(r->c->arena, r->side.root, path);
}

static void fail(void *context, psk_problem problem)
{
    reading *r = context;

    if (psk_map_add(r->c->arena, &r->told, psk_strdup(r->c->arena, problem.text)))
        cli_fail(r->c, "%s", problem.text);
}

static void tell(reading *r, const psk_diagnostic *finding)
{
    psk_text text = { .arena = r->c->arena };

    cli_put_finding(&text,
                    (psk_finding[]){ psk_public_finding(finding, &(psk_edit){ .text = NULL }) },
                    true, cli_has_color(r->c, CLI_ERROR));
    if (psk_map_add(r->c->arena, &r->told, psk_string(&text)))
        cli_tell(r->c, psk_string(&text));
    cli_raise(r->c, CLI_FAILED);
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
    if (!is_referrer_in_folder)
        PSK_EACH (warning, part->warnings)
            tell(r, *warning);
    return any;
}

static bool tell_of_lost_children(reading *r, const char *shown, const psk_effect *played)
{
    bool any = false;

    PSK_EACH (child, played->children) {
        if (!child->merged && child->path)
            fail(r, (psk_problem){ PSK_CANNOT_READ,
                                   psk_sprintf(r->c->arena, "%s: its child %s cannot be loaded",
                                               shown, child->path) });
        if (child->merged ? tell_of_lost_children(r, shown, child->merged) : child->path != NULL)
            any = true;
    }
    return any;
}

static void add_part(reading *r, const psk_examined *part, bool is_bare)
{
    psk_arena *arena = r->c->arena;
    diff_effect common = { .file = psk_relative(arena, r->side.root, part->path),
                           .system = "",
                           .use = part->name ? psk_concat(arena, "#", part->name, "") : "",
                           .is_bare = is_bare,
                           .has_errors = tell_errors(r, part, false) };

    if (part->effects.count == 0 && common.has_errors)
        PSK_PUSH(arena, r->side.effects, common);
    for (size_t i = 0; i < part->effects.count; i++) {
        psk_effect *stated = part->effects.items[i];
        diff_effect effect = common;

        /* An attack's splash is compared by itself. */
        stated->on_arrival = is_bare ? stated->on_arrival : NULL;
        effect.stated = stated;
        effect.played = psk_play(arena, stated, r->c->options->scale);
        if (stated->name && part->effects.count > 1)
            effect.system = psk_concat(arena, "#", stated->name, "");
        if (tell_of_lost_children(r, part->shown, effect.played))
            effect.has_errors = true;
        PSK_EACH (user, part->usages[i].used_by)
            PSK_PUSH(arena, effect.users, from_root(r, *user));
        PSK_PUSH(arena, r->side.effects, effect);
    }
}

static void add_referrer(reading *r, const psk_examined *user)
{
    psk_arena *arena = r->c->arena;
    const char *file = psk_relative(arena, r->side.root, user->path);

    if (!tell_errors(r, user, r->side.is_folder))
        psk_map_add(arena, &r->side.sound_referrers, file);
    PSK_EACH (error, user->errors)
        if (r->side.is_folder && (*error)->rule == PSK_RULE_MISSING_FILE)
            PSK_PUSH(arena, r->side.gaps, (diff_gap){ .user = file, .finding = *error });
}

static void add_file(reading *r, const psk_examined *file)
{
    PSK_EACH (part, file->parts) {
        bool is_first = part == file->parts.items;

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
    psk_arena *arena = r->c->arena;
    const psk_argument *argument = input->argument;

    if (r->side.root)
        return;
    r->side.root = psk_folder_of(arena, psk_strdup(arena, argument->path));
    r->side.mod_root = psk_strdup(arena, input->group->mod.root);
    r->typed_root = psk_folder_of(arena, absolute(r, argument->shown));
}

/* Even in a unit that the engine never loads, broken text may hide a use. */
static void add_syntax_errors(const reading *r, const psk_input *input, psk_worker *worker,
                              psk_examined *user)
{
    psk_input_task t = { .project = r->project, .input = input };
    psk_content content;

    psk_start_task(&t, worker);
    if (psk_fetch_content(&t.checker, user->path, &content) == 0)
        psk_read_document(&t.checker, user->path, content, user->format);
    psk_take_findings(&t, user);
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
            PSK_PUSH(r->c->arena, r->inputs, inputs[i]);
    r->files = PSK_ARRAY(batch->arena, psk_examined, r->inputs.count);
    psk_team_run(&r->team, r->inputs.count, examine_one, r);
    for (size_t i = 0; i < r->inputs.count; i++) {
        place_side(r, r->inputs.items[i]);
        add_file(r, &r->files[i]);
    }
}

diff_side diff_read_side(cli *c, const char *path)
{
    reading r = { .c = c, .team = psk_team_new(c->arena, c->options->jobs) };
    psk_strings paths = { .items = &path, .count = 1, .capacity = 1 };
    psk_project *project = psk_find_project(c->arena, c->options, paths, false);

    r.project = project;
    r.side.is_folder = !psk_equal(path, "-") && psk_is_folder(&psk_disk, path);
    if (r.side.is_folder) {
        r.side.root = psk_real_path(c->arena, &psk_disk, path);
        r.typed_root = absolute(&r, path);
    }
    psk_drive(project, &(psk_driver){ .process = process, .fail = fail, .context = &r });
    return r.side;
}
