/* Makes projects of the open documents.
 *
 * Those with the same mod and configuration are a group, which is checked as if its files were
 * named on one command line. So a keystroke costs one reading of one mod, however much is open. */
#include "pslint/server/server.h"

#include "fs/file.h"
#include "fs/path.h"
#include "project/baseline.h"

/* A configuration or a baseline counts once it is saved, and not while it is half typed. */
bool lsp_is_laid_over(const lsp_document *document)
{
    return document->path && (document->identity.format || !psk_ends_with(document->path, ".json"));
}

static psk_project *find_project(lsp_server *s, psk_arena *arena, psk_strings paths)
{
    psk_options *options = psk_copy(arena, s->c->options, sizeof *options);

    if (s->settings->strict && options->least > PSK_WARNING)
        options->least = PSK_WARNING;
    options->ignore_unknown = true;
    options->jobs = 1; /* a keystroke is too little work to share */
    PSK_EACH (document, s->documents)
        if (lsp_is_laid_over(*document))
            psk_map_set(arena, &options->unsaved, (*document)->path,
                        psk_copy(arena, &(*document)->text.content, sizeof(psk_content)));
    return psk_find_project(arena, options, paths, true);
}

/* Messages name other files in the way that the first was named. */
static const char *argument_for(psk_arena *arena, const char *working_folder, const char *path)
{
    const char *below = psk_is_root(working_folder) ? NULL : psk_below(working_folder, path);

    return psk_strdup(arena, below && !psk_equal(below, "-") ? below : path);
}

psk_project *lsp_project_of(lsp_server *s, psk_arena *arena, const lsp_document *document)
{
    const char *working_folder = psk_real_path(arena, &psk_disk, ".");
    psk_strings paths = { 0 };

    PSK_EACH (other, s->documents)
        if (lsp_in_one_group(*other, document))
            PSK_PUSH(arena, paths, argument_for(arena, working_folder, (*other)->path));

    psk_project *project = find_project(s, arena, paths);

    project->memo = &s->memo;
    return project;
}

bool lsp_in_one_group(const lsp_document *a, const lsp_document *b)
{
    return a->group && b->group && psk_equal(a->group, b->group);
}

const char *lsp_group_of(lsp_server *s, const lsp_document *document)
{
    if (!document->identity.format)
        return NULL;

    psk_arena *arena = psk_subarena(s->scratch);
    const char *path = document->path;
    const psk_project *project =
        find_project(s, arena, (psk_strings){ .items = &path, .count = 1 });
    const char *root = "";
    const psk_config *config = NULL;

    PSK_EACH (group, project->groups) {
        root = (*group)->mod.root;
        config = (*group)->scopes.items->config;
    }
    PSK_EACH (input, project->loose.inputs)
        config = (*input)->config;

    const char *group = psk_sprintf(s->scratch, "%s\n%s", root, config ? config->folder : "");

    psk_arena_free(arena);
    return group;
}

void lsp_complain(lsp_server *s, const char *message)
{
    if (psk_map_get(&s->complaints, message))
        return;
    psk_map_add(s->c->arena, &s->complaints, psk_strdup(s->c->arena, message));
    lsp_notify(s, "window/showMessage",
               json_pack("{siso}", "type", LSP_ERROR_MESSAGE, "message", lsp_string(s, message)));
}

void lsp_pass_over(void *context, psk_problem problem)
{
    (void)context;
    (void)problem;
}

/* Baselines are read again each time, so a new one counts at once. */
static void hide_known(lsp_server *s, const psk_batch *batch)
{
    const char *path = s->settings->baseline;
    psk_baselines baselines = { .arena = batch->arena };

    if (path)
        baselines.given = psk_read_baseline(batch->arena, &psk_disk, path, path);
    if (path && baselines.given->error)
        lsp_complain(s, baselines.given->error);
    psk_hide_known(&baselines, batch);
    PSK_EACH (error, baselines.errors)
        lsp_complain(s, *error);
}

void lsp_list_findings(lsp_server *s, psk_batch *batch, psk_items *items)
{
    size_t count = 0;

    for (size_t i = 0; i < batch->count; i++)
        count += batch->groups[i]->findings.count;
    if (count > 0 && !s->settings->no_baseline)
        hide_known(s, batch);
    for (size_t i = 0; i < batch->count; i++)
        PSK_EACH (finding, batch->groups[i]->findings)
            PSK_PUSH(batch->arena, *items, (psk_item){ (*finding)->path, 0, *finding });
}
