#include "project/task.h"

#include "convert/load.h"
#include "core/path.h"
#include "core/xml_sniff.h"
#include "format/locate.h"
#include "format/suppress.h"

/* Up to this size, a file costs more to open again than to keep. */
enum { WORTH_KEEPING = 2048 };

typedef struct {
    const psk_project *project;
    const psk_input *input;
    bool is_user; /* the input is a unit, resource or tileset */
    psk_checker checker;
} task;

static void admit(void *context, psk_document *document)
{
    const task *t = context;
    const psk_project *project = t->project;
    bool is_own = psk_equal(document->path, t->input->path);
    const psk_input *input =
        is_own ? t->input : psk_map_get(&t->input->group->by_path, document->path);
    const psk_config *config = (input ? input : t->input)->config;

    document->shown_path = psk_shown_path(document->arena, project,
                                          (input ? input : t->input)->argument, document->path);
    document->in_scope = input && input->in_scope;
    document->is_named = input && input->named && !(is_own && t->is_user);
    if (!project->linting)
        return;
    document->levels = psk_levels_for(document->arena, config, project->options, document->path);
    if (!document->in_scope && psk_is_excluded(project, config, document->path)) {
        psk_level *off = PSK_ARRAY(document->arena, psk_level, PSK_RULE_COUNT);

        for (size_t rule = 0; rule < PSK_RULE_COUNT; rule++)
            off[rule] = PSK_LEVEL_OFF;
        document->levels = off;
    }
}

static psk_engine asked_engine(const task *t)
{
    return psk_asked_engine(t->input->config, t->project->options);
}

static void start(task *t, psk_worker *worker)
{
    const psk_options *options = t->project->options;

    if (!worker->local)
        worker->local = psk_copy(worker->kept, &(psk_folder_cache){ .arena = worker->kept },
                                 sizeof(psk_folder_cache));
    t->checker =
        psk_checker_new(worker->scratch, (psk_host){ .formats = psk_formats,
                                                     .admit = admit,
                                                     .context = t,
                                                     .overlay = &t->project->overlay,
                                                     .listings = &t->input->group->listings,
                                                     .folders = worker->local });
    t->checker.out.least = t->project->linting ? options->least : PSK_ERROR;
    t->checker.out.muted = !t->input->in_scope;
    t->checker.skip_assets = options->skip_assets;
    t->checker.engine_is_explicit = asked_engine(t) != PSK_AUTO;
    t->checker.scale = options->scale;
}

const psk_mod *psk_owner_of(psk_arena *arena, const psk_input *input)
{
    const psk_mod *mod = NULL;

    for (const char *folder = input->path;
         !mod && input->group->owners.count > 0 && !psk_equal(folder, "/");) {
        folder = psk_folder_of(arena, folder);
        mod = psk_map_get(&input->group->owners, folder);
    }
    return mod;
}

/* How the input is used if nothing refers to it. */
static psk_use own_use(const task *t, psk_document *document, const psk_mod *mod)
{
    const psk_input *input = t->input;
    const char *root = t->project->options->root ? t->project->options->root
                       : input->config           ? input->config->root
                                                 : NULL;
    psk_use use = { document, .engine = asked_engine(t) ? asked_engine(t) : input->group->engine,
                    .mod = mod ? *mod : input->group->mod,
                    .base = psk_folder_of(document->arena, input->path),
                    .base_known = root != NULL };

    if (root && use.mod.shape != PSK_TILESET &&
        !(use.mod.shape == PSK_TECHTREE && psk_below(root, use.mod.root)))
        use.mod = (psk_mod){ PSK_TECHTREE, root };
    use.mod.complete = root != NULL;
    if (root && (document->format->paths_from_root ||
                 (input->argument->is_stdin && !t->project->options->stdin_name)))
        use.base = psk_strdup(document->arena, root);
    return use;
}

static void report_not_an_effect(task *t, psk_content content)
{
    psk_checker *c = &t->checker;
    psk_document *document = psk_blank_document(c, t->input->path, content);
    const char *cause = "the file is not a particle effect in any format that pskit reads";

    if (t->is_user)
        cause = "the file uses effects, but is not one itself";
    else if (strlen(content.bytes) < content.size)
        cause = psk_is_utf16(&content)
                    ? "the file is UTF-16, and not a particle effect"
                    : "the file is binary, with NUL bytes, and not a particle effect";
    else if (!content.bytes[strspn(content.bytes, PSK_SPACES)])
        cause = "the file is empty";
    if (strlen(content.bytes) < content.size)
        document->content = (psk_content){ .bytes = "" };
    psk_help(psk_report(&c->out, PSK_RULE_NOT_AN_EFFECT, psk_at_span(document, 0, 0), "%s", cause),
             "the formats are %s", psk_list_sources(c->arena));
}

static bool mentions(const psk_content *content, const char *word)
{
    size_t nul = strlen(content->bytes);

    /* strstr() is much the quicker, but stops at a NUL. */
    return strstr(content->bytes, word) ||
           memmem(content->bytes + nul, content->size - nul, word, strlen(word)) ||
           psk_is_utf16(content);
}

static void check_user(task *t, psk_content content, const psk_format *format, psk_outcome *outcome)
{
    psk_checker *c = &t->checker;
    const char *dormant = psk_place_user(c->arena, &t->input->group->mod, t->input->path,
                                         psk_xml_root_name(content.bytes).text, &outcome->mod);

    outcome->is_loaded = !dormant;
    if (!mentions(&content, "particle"))
        return;
    c->out.dormant = dormant;

    psk_document *document = psk_read_document(c, t->input->path, content, format);
    psk_use use = own_use(t, document, &outcome->mod);

    use.base_known = true;
    if (!document->root)
        return;
    c->out.dormant = NULL;
    if (dormant)
        psk_help(psk_report(&c->out, PSK_RULE_NEVER_LOADED, psk_at_name(document->root),
                            "this %.20s is never loaded: %s", document->root->name, dormant),
                 "rename it, or move it out of the mod");
    c->out.dormant = dormant;
    format->follow_references(c, &use);
}

static void check_effect(task *t, psk_content content, const psk_format *format)
{
    psk_checker *c = &t->checker;
    psk_document *document = psk_read_document(c, t->input->path, content, format);
    const psk_mod *owner = psk_owner_of(c->arena, t->input);
    psk_use use = own_use(t, document, owner);

    if (owner && format->follow_references && document->root)
        psk_report(&c->out, PSK_RULE_UNUSED_EFFECT, psk_at_name(document->root),
                   "nothing in the mod uses this effect");
    psk_check_use(c, &use);
}

static const char *supplied_by(psk_arena *arena, const psk_use *use)
{
    psk_text names = { .arena = arena };

    if (use->overrides)
        PSK_EACH_CHILD (node, use->overrides)
            if (node->kind == PSK_NODE_ELEMENT)
                psk_putf(&names, "%s ", node->name);
    return names.size > 0 ? psk_string(&names) : psk_strdup(arena, use->supplied);
}

static void copy_strings(psk_arena *arena, psk_strings *to, psk_strings from)
{
    PSK_EACH (string, from)
        if (string == from.items || string[-1] != *string)
            PSK_PUSH(arena, *to, psk_strdup(arena, *string));
}

static void list_unreadable(const task *t, psk_arena *arena, psk_strings *messages)
{
    PSK_EACH (failure, t->checker.failures)
        PSK_PUSH(arena, *messages,
                 psk_sprintf(arena, "%s: %s",
                             psk_shown_path(arena, t->project, t->input->argument, failure->path),
                             psk_file_error(failure->error)));
}

/* Copies what must outlive the documents. */
static psk_outcome *keep(task *t, psk_arena *arena, psk_outcome outcome)
{
    psk_checker *c = &t->checker;

    if (t->project->linting)
        psk_detach(&c->out, arena, &outcome.findings);
    PSK_EACH (visit, c->visits) {
        psk_use use = visit->use;

        if (!use.parent && !use.overrides)
            continue;
        use.supplied = supplied_by(arena, &use);
        use.base = psk_strdup(arena, use.base);
        use.mod.root = psk_strdup(arena, use.mod.root);
        use.document = NULL;
        use.parent = NULL;
        use.overrides = NULL;
        PSK_PUSH(arena, outcome.reached,
                 (psk_reached){ psk_strdup(arena, visit->document->path), use,
                                visit->dormant != NULL, visit->muted });
    }
    list_unreadable(t, arena, &outcome.unreadable);
    copy_strings(arena, &outcome.gae_files, c->gae_files);
    copy_strings(arena, &outcome.megaglest_files, c->megaglest_files);
    outcome.mod.root = psk_strdup(arena, outcome.mod.root);
    if (!outcome.is_loaded &&
        outcome.findings.count + outcome.reached.count + outcome.unreadable.count == 0)
        return NULL;
    return psk_copy(arena, &outcome, sizeof outcome);
}

void psk_check_input(const psk_project *project, psk_input *input, psk_worker *worker)
{
    task t = { project, input };
    psk_outcome outcome = { 0 };
    psk_content content;

    start(&t, worker);
    input->tried = true;
    input->error = psk_fetch_content(&t.checker, input->path, &content);
    if (input->error)
        return;

    psk_identity identity =
        psk_identify(worker->scratch, psk_formats, input->path, &content, input->named);

    input->role = identity.role;
    if (!project->linting && identity.role == PSK_EFFECT_FILE && content.size <= WORTH_KEEPING) {
        content.bytes = psk_strndup(worker->kept, content.bytes, content.size);
        input->content = psk_copy(worker->kept, &content, sizeof content);
    }
    t.is_user = identity.role == PSK_REFERRING_FILE;
    t.checker.skip_assets = t.checker.skip_assets || !project->linting;
    if (t.is_user)
        check_user(&t, content, identity.format, &outcome);
    else if (identity.format && input->in_scope &&
             (project->linting || mentions(&content, "child") || mentions(&content, "FileName")))
        check_effect(&t, content, identity.format);
    else if (!identity.format && input->named && !project->options->ignore_unknown)
        report_not_an_effect(&t, content);
    input->outcome = keep(&t, worker->kept, outcome);
}

bool psk_is_wanted(const psk_input *input)
{
    return input->in_scope && !input->error &&
           (input->named || input->use || input->role == PSK_EFFECT_FILE);
}

static psk_diagnostics blocking_errors(psk_checker *c)
{
    psk_diagnostics all = { 0 };
    psk_diagnostics errors = { 0 };

    psk_detach(&c->out, c->arena, &all);
    PSK_SORT(all, psk_compare_diagnostics);
    psk_apply_suppressions(all);
    PSK_EACH (finding, all)
        if ((*finding)->severity == PSK_ERROR && !(*finding)->hidden &&
            (*finding)->rule != PSK_RULE_MISSING_FILE && (*finding)->rule != PSK_RULE_WRONG_CASE)
            PSK_PUSH(c->arena, errors, *finding);
    return errors;
}

psk_examined psk_examine(const psk_project *project, const psk_input *input, psk_worker *worker)
{
    task t = { project, input };
    psk_checker *c = &t.checker;
    psk_examined examined = { psk_shown_path(worker->scratch, project, input->argument,
                                             input->path) };
    psk_content content = input->content ? *input->content : (psk_content){ .bytes = "" };

    start(&t, worker);

    int error = input->content ? 0 : psk_fetch_content(c, input->path, &content);
    psk_identity identity =
        psk_identify(c->arena, psk_formats, input->path, &content, input->named || input->use);

    t.is_user = identity.role == PSK_REFERRING_FILE;
    examined.format = identity.role == PSK_EFFECT_FILE ? identity.format
                      : input->use                     ? psk_source_format_of_path(input->path)
                                                       : NULL;
    if (error) {
        PSK_PUSH(c->arena, c->failures, (psk_failure){ input->path, error });
    } else if (examined.format) {
        psk_document *document = psk_read_document(c, input->path, content, examined.format);
        psk_use use =
            input->use ? *input->use : own_use(&t, document, psk_owner_of(c->arena, input));

        use.document = document;
        psk_check_use(c, &use);
        examined.effects = psk_load_effects(c, &use);
        if (examined.effects.count == 0 && c->out.findings.count == 0)
            report_not_an_effect(&t, content);
    } else if (!project->options->ignore_unknown) {
        report_not_an_effect(&t, content);
    }
    examined.errors = blocking_errors(c);
    list_unreadable(&t, c->arena, &examined.unreadable);
    return examined;
}

psk_examined psk_examine_to_keep(const psk_project *project, const psk_input *input,
                                 psk_worker *worker)
{
    psk_input copy = *input;
    psk_use use = input->use ? *input->use : (psk_use){ 0 };

    use.base = psk_strdup(worker->scratch, use.base);
    copy.path = psk_strdup(worker->scratch, input->path);
    copy.use = input->use ? &use : NULL;
    copy.content = NULL;
    return psk_examine(project, &copy, worker);
}
