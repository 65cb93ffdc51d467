#include "project/edit_effects.h"

#include "project/survey.h"

typedef struct {
    psk_editor *editor;
    psk_draft_editor *edit;
    void *context;
    psk_map edited;
    psk_map through_units; /* the real paths of those that only a named unit has led to */
} walk;

static const char *real_path_of(const psk_editor *e, const char *path)
{
    return psk_real_path(e->arena, &e->project->fs, path);
}

psk_document *psk_open_to_patch(const psk_editor *e, const psk_input *input, psk_input_task *t,
                                bool *is_broken)
{
    psk_worker *worker = &e->team.workers[0];

    psk_arena_reset(worker->scratch);

    psk_document *document = psk_open_input(e, input, worker, t);

    *is_broken = false;
    PSK_EACH (finding, t->checker.out.findings)
        *is_broken = *is_broken || (*finding)->severity == PSK_ERROR;
    return document;
}

/* A file that the user named must be edited. Any other is passed over. */
static void leave(psk_editor *e, const psk_input *input, psk_code code, const char *why)
{
    psk_tell(e->run, input->named ? code : PSK_OK, "%s: %s%s", psk_edit_shown(e, input->path),
             input->named ? "" : "note: left as it is: ", why);
}

static bool can_edit(psk_editor *e, const psk_input *input, const psk_document *document)
{
    if (!document && input->named)
        leave(e, input, PSK_BAD_REQUEST,
              "it is not a particle effect in any format that pskit reads");
    if (document && !document->format->list_slots)
        leave(e, input, PSK_BAD_REQUEST,
              "it is a Boo program and not data, so psedit cannot change its values; use a text "
              "editor, or convert it with psconv");
    return document && document->format->list_slots;
}

/* The systems of a scene may all give the same note. */
static void tell_notes(psk_editor *e, const psk_draft *d)
{
    psk_map told = { 0 };

    PSK_EACH (note, d->notes)
        if (psk_map_add(d->checker->arena, &told, *note))
            psk_tell(e->run, PSK_OK, "%s: note: %s", psk_edit_shown(e, d->use.document->path),
                     *note);
}

static void edit_input(walk *w, const psk_input *input, const char *real_path)
{
    psk_editor *e = w->editor;
    psk_input_task t;
    bool is_broken;
    psk_document *document = psk_open_to_patch(e, input, &t, &is_broken);

    if (!can_edit(e, input, document))
        return;

    psk_use use =
        input->use ? *input->use : psk_own_use(&t, document, psk_owner_of(t.checker.arena, input));

    use.document = document;

    psk_draft d = psk_start_draft(&t.checker, use);

    if (is_broken || d.effects.count == 0) {
        leave(e, input, PSK_HAS_ERRORS, "it cannot be read as an effect; pslint shows why");
        return;
    }
    psk_map_add(e->arena, &w->edited, real_path);
    w->edit(w->context, &d, real_path);
    tell_notes(e, &d);
    psk_edit_text(e, input->path, document->content, d.use.document->content);
}

static void edit_effects_of(walk *w, const psk_input *unit)
{
    psk_editor *e = w->editor;

    if (unit->outcome->is_broken) {
        leave(e, unit, PSK_HAS_ERRORS, "it cannot be read to its end; pslint shows why");
        return;
    }
    PSK_EACH (reached, unit->outcome->reached) {
        const char *real_path = real_path_of(e, reached->path);
        psk_input effect = { .path = reached->path,
                             .argument = unit->argument,
                             .config = unit->config,
                             .group = unit->group,
                             .reached = true,
                             .use = &reached->use };

        if (!psk_is_excluded(e->project, unit->config, reached->path) &&
            !psk_map_get(&w->edited, real_path) &&
            psk_map_add(e->arena, &w->through_units, real_path))
            edit_input(w, &effect, real_path);
    }
}

/* Whoever names one unit may not expect another to change. */
static void tell_other_users(const walk *w)
{
    psk_editor *e = w->editor;
    psk_map told = { 0 };

    PSK_EACH (item, e->inputs) {
        const psk_input *unit = *item;

        if (!psk_is_referrer(unit) || unit->in_scope)
            continue;
        PSK_EACH (reached, unit->outcome->reached) {
            const char *real_path = real_path_of(e, reached->path);

            if (psk_map_get(&w->through_units, real_path) &&
                psk_map_add(e->arena, &told, real_path))
                psk_tell(e->run, PSK_OK, "%s: note: it is shared, so the change also shows in %s",
                         psk_edit_shown(e, reached->path), psk_edit_shown(e, unit->path));
        }
    }
}

psk_map psk_edit_effects(psk_editor *e, psk_draft_editor *edit, void *context)
{
    walk w = { .editor = e, .edit = edit, .context = context };

    PSK_EACH (input, e->inputs) {
        if (!(*input)->in_scope || (*input)->role == PSK_REFERRING_FILE)
            continue;

        const char *real_path = real_path_of(e, (*input)->path);

        if (!psk_map_get(&w.edited, real_path))
            edit_input(&w, *input, real_path);
    }
    PSK_EACH (input, e->inputs)
        if ((*input)->named && psk_is_referrer(*input))
            edit_effects_of(&w, *input);
    if (e->run->worst == PSK_OK && w.edited.count == 0)
        psk_tell(e->run, PSK_NOTHING_FOUND, "found no particle effects that can be edited");
    if (e->run->worst == PSK_OK && w.through_units.count > 0)
        tell_other_users(&w);
    return w.edited;
}
