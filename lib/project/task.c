#include "project/task.h"

#include "fs/path.h"
#include "shared/encoding.h"

static void admit(void *context, psk_document *document)
{
    const psk_input_task *t = context;
    const psk_project *project = t->project;
    bool is_own = psk_equal(document->path, t->input->path);
    const psk_input *input =
        is_own ? t->input : psk_map_get(&t->input->group->by_path, document->path);
    const psk_config *config = (input ? input : t->input)->config;

    document->shown_path = psk_shown_path(document->arena, project,
                                          (input ? input : t->input)->argument, document->path);
    document->in_scope = input && input->in_scope;
    document->is_named = input && input->named && !(is_own && t->is_referrer);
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

static bool is_asked_for(void *context, const char *folder)
{
    const psk_input_task *t = context;

    PSK_EACH (group, t->project->groups)
        PSK_EACH (scope, (*group)->scopes)
            if (psk_below(scope->path, folder))
                return true;
    return false;
}

void psk_start_task(psk_input_task *t, psk_worker *worker)
{
    const psk_options *options = t->project->options;

    if (!worker->local)
        worker->local = psk_copy(worker->kept, &(psk_folder_cache){ .arena = worker->kept },
                                 sizeof(psk_folder_cache));
    if (!worker->parser)
        worker->parser = psk_defer(worker->kept, NULL);
    t->checker = psk_checker_new(worker->scratch, (psk_host){ .formats = psk_formats,
                                                              .admit = admit,
                                                              .is_asked_for = is_asked_for,
                                                              .context = t,
                                                              .fs = t->project->fs,
                                                              .parser = worker->parser,
                                                              .folders = worker->local });
    t->checker.out.least = t->project->linting ? options->least : PSK_ERROR;
    t->checker.host.fs.listings = &t->input->group->listings;
    t->checker.host.fs.folders = worker->local;
    t->checker.out.tells_outside = !t->project->linting;
    t->checker.out.hides_no_error = options->hides_no_error;
    t->checker.out.muted = !t->input->in_scope;
    t->checker.skip_assets = options->skip_assets;
    t->checker.engines.asked = psk_asked_engine(t->input->config, options);
    t->checker.engines.of_mod = t->input->group->engine;
    t->checker.texture = options->texture;
    t->checker.scale = options->scale;
}

const psk_mod *psk_owner_of(psk_arena *arena, const psk_input *input)
{
    const psk_mod *mod = NULL;

    for (const char *folder = input->path;
         !mod && input->group->owners.count > 0 && !psk_is_root(folder);) {
        folder = psk_folder_of(arena, folder);
        if (psk_map_get(&input->group->broken, folder))
            return NULL;
        mod = psk_map_get(&input->group->owners, folder);
    }
    return mod;
}

psk_use psk_own_use(const psk_input_task *t, psk_document *document, const psk_mod *mod)
{
    const psk_input *input = t->input;
    const char *root = t->project->options->root ? t->project->options->root
                       : input->config           ? input->config->root
                                                 : NULL;
    psk_use use = { document, .engine = psk_engine_for(&t->checker, document->format),
                    .mod = mod ? *mod : input->group->mod,
                    .base = psk_folder_of(document->arena, input->path),
                    .base_known = root != NULL };

    if (root)
        use.mod = psk_layout_of(psk_formats, &use.mod)->mod_under_root(use.mod, root);
    use.mod.complete = root != NULL;
    if (root && (document->format->paths_from_root ||
                 (input->argument->is_stdin && !t->project->options->stdin_name)))
        use.base = psk_strdup(document->arena, root);
    return use;
}

void psk_report_not_an_effect(psk_input_task *t, const char *path, psk_content content)
{
    psk_checker *c = &t->checker;
    psk_document *document = psk_blank_document(c, path, content);
    const psk_format *by_name = psk_find_format_of_path(psk_formats, path);
    const char *cause = "the file is not a particle effect in any format that pskit reads";

    if (t->is_referrer)
        cause = "the file is not a particle effect, and uses none";
    else if (by_name && !psk_can_read(by_name))
        cause = psk_sprintf(c->arena, "pskit writes %s files, but cannot read them", by_name->name);
    else if (strlen(content.bytes) < content.size)
        cause = psk_wide_encoding(&content)
                    ? psk_sprintf(c->arena, "the file is %s, and not a particle effect",
                                  psk_wide_encoding(&content))
                    : "the file is binary, with NUL bytes, and not a particle effect";
    else if (!content.bytes[strspn(content.bytes, PSK_SPACES)])
        cause = "the file is empty";
    if (strlen(content.bytes) < content.size)
        document->content = (psk_content){ .bytes = "" };
    psk_help(psk_report(&c->out, PSK_RULE_NOT_AN_EFFECT, psk_at_span(document, 0, 0), "%s", cause),
             "the formats are %s; --from names one", psk_list_sources(c->arena));
}

void psk_list_unreadable(const psk_input_task *t, psk_arena *arena, psk_problems *messages)
{
    PSK_EACH (failure, t->checker.failures)
        PSK_PUSH(arena, *messages,
                 psk_read_problem(
                     arena, psk_shown_path(arena, t->project, t->input->argument, failure->path),
                     failure->error));
}

bool psk_is_unused(psk_arena *arena, const psk_input *input)
{
    return input->role != PSK_REFERRING_FILE && !input->named && !input->is_used &&
           (input->use || input->role == PSK_EFFECT_FILE) &&
           psk_source_format_of_path(input->path) &&
           psk_source_format_of_path(input->path)->layout && psk_owner_of(arena, input);
}
