/* Plans `set` and `scale`: which files they reach, and what the user should hear of that. */
#include "project/edit.h"

#include "edit/assign.h"
#include "project/edit_overrides.h"

/* The rows of psdump's table that are no values. */
#define MEASURED "particles overdraw lasts reach"

enum { MOST_FILES_NAMED = 3 };

/* An assignment, and what has come of it so far. */
typedef struct {
    const char *word;
    psk_assignment assignment;
    size_t assigned;     /* files */
    psk_strings skipped; /* their shown paths */
    const char *why;     /* the first of them that knows the name was skipped, or NULL */
    psk_speller speller;
    bool is_refused;
} request;

typedef struct {
    psk_editor *editor;
    PSK_LIST(request) requests; /* none for `scale` */
    psk_map edited;             /* as psk_tell_overrides() takes it */
    psk_strings children;       /* the real paths of the scaled effects' children */
} plan;

/* `set` */

static void skip(const plan *p, request *r, psk_draft *d, const char *shown, const char *why)
{
    psk_arena *arena = p->editor->arena;

    PSK_PUSH(arena, r->skipped, shown);
    if (!r->why)
        r->why = psk_strdup(arena, why);
    if (!why && r->assigned == 0) {
        psk_spell_names(d, &r->speller);
        r->speller.best = psk_strdup(arena, r->speller.best);
    }
}

/* One value may give another its place, as a cone does its angle, so each gets a second try. */
static void assign_all(plan *p, psk_draft *d, const char *shown)
{
    PSK_LIST(request *) waiting = { 0 };

    PSK_EACH (r, p->requests) {
        if (psk_assign(d, &r->assignment).status == PSK_ASSIGNED)
            r->assigned++;
        else
            PSK_PUSH(d->checker->arena, waiting, r);
    }
    PSK_EACH (item, waiting) {
        request *r = *item;
        psk_assign_result result = psk_assign(d, &r->assignment);

        if (result.status == PSK_ASSIGNED) {
            r->assigned++;
        } else if (result.status != PSK_BAD_VALUE) {
            skip(p, r, d, shown, result.why);
        } else if (!r->is_refused) {
            r->is_refused = true;
            psk_tell(p->editor->run, PSK_BAD_REQUEST, "%s: %s: %s", shown, r->word, result.why);
        }
    }
}

static const char *list_files(psk_arena *arena, psk_strings files)
{
    psk_text text = { .arena = arena };

    for (size_t i = 0; i < files.count && i < MOST_FILES_NAMED; i++)
        psk_putf(&text, "%s%s", i > 0 ? ", " : "", files.items[i]);
    if (files.count > MOST_FILES_NAMED)
        psk_putf(&text, " and %zu more", files.count - MOST_FILES_NAMED);
    return psk_string(&text);
}

static void tell_skipped(psk_editor *e, const request *r)
{
    const char *name = r->assignment.name;
    const char *files = list_files(e->arena, r->skipped);

    if (r->is_refused || r->skipped.count == 0)
        return;
    if (r->assigned > 0)
        psk_tell(e->run, PSK_OK, "note: %s is not set in %s: %s", name, files,
                 r->why ? r->why : "there is no value of that name");
    else if (r->why)
        psk_tell(e->run, PSK_BAD_REQUEST, "%s cannot be set in %s: %s", name, files, r->why);
    else if (psk_is_one_of(name, MEASURED))
        psk_tell(e->run, PSK_BAD_REQUEST,
                 "%s is measured by playing the effect, so it cannot be set; change the rate, "
                 "life, size or speed that it follows from",
                 name);
    else if (r->speller.best)
        psk_tell(e->run, PSK_BAD_REQUEST, "there is no value named %s; did you mean %s?", name,
                 r->speller.best);
    else
        psk_tell(e->run, PSK_BAD_REQUEST,
                 "there is no value named %s in %s; psdump shows the names", name, files);
}

/* `scale` */

static void list_children(plan *p, const psk_effect *effect)
{
    psk_editor *e = p->editor;

    PSK_EACH (child, effect->children) {
        if (child->path && child->merged)
            PSK_PUSH(e->arena, p->children,
                     psk_real_path(e->arena, &e->project->fs,
                                   psk_strdup(e->arena, child->merged->document->path)));
        if (child->merged)
            list_children(p, child->merged);
    }
}

static void tell_unscaled_children(const plan *p)
{
    psk_editor *e = p->editor;
    psk_map told = { 0 };

    PSK_EACH (path, p->children)
        if (!psk_map_get(&p->edited, *path) && psk_map_add(e->arena, &told, *path))
            psk_tell(e->run, PSK_OK,
                     "note: the child effect %s is not scaled; name it too to scale it",
                     psk_edit_shown(e, *path));
}

/* Both */

static bool differs(const psk_value *before, const psk_value *after)
{
    return after && (!before || !psk_same_value(before, after));
}

static psk_map *edited_values(const plan *p, const psk_effect *before, const psk_effect *after)
{
    psk_arena *arena = p->editor->arena;
    psk_map *names = PSK_NEW(arena, psk_map);

    PSK_EACH (r, p->requests) {
        psk_param param = psk_param_in_name(before->arena, r->assignment.name);

        psk_map_add(arena, names, param ? psk_params[param].name : r->assignment.name);
    }
    PSK_EACH_PARAM (param)
        if (differs(before->values[param], after->values[param]))
            psk_map_add(arena, names, psk_params[param].name);
    PSK_EACH (extra, after->extras)
        if (differs(psk_extra_of(before, extra->key), extra->value))
            psk_map_add(arena, names, psk_strdup(arena, extra->key));
    return names;
}

/* A file that the user named must be edited. One in a folder is passed over. */
static void leave(psk_editor *e, const psk_input *input, psk_code code, const char *why)
{
    psk_tell(e->run, input->named ? code : PSK_OK, "%s: %s%s", psk_edit_shown(e, input->path),
             input->named ? "" : "note: left as it is: ", why);
}

static bool can_edit(psk_editor *e, const psk_input *input, const psk_document *document)
{
    if (!document || input->role == PSK_REFERRING_FILE) {
        if (input->named)
            leave(e, input, PSK_BAD_REQUEST,
                  document ? "it uses effects, but is none itself; name their files or their folder"
                           : "it is not a particle effect in any format that pskit reads");
        return false;
    }
    if (!document->format->list_slots) {
        leave(e, input, PSK_BAD_REQUEST,
              "it is a Boo program and not data, so psedit cannot change its values; use a text "
              "editor, or convert it with psconv");
        return false;
    }
    return true;
}

static bool has_errors(const psk_reporter *out)
{
    PSK_EACH (finding, out->findings)
        if ((*finding)->severity == PSK_ERROR)
            return true;
    return false;
}

static void edit_draft(plan *p, const psk_input *input, const char *real_path, psk_draft *d)
{
    psk_editor *e = p->editor;
    const char *shown = psk_edit_shown(e, input->path);
    psk_draft before = *d;

    if (p->requests.count > 0) {
        assign_all(p, d, shown);
    } else {
        list_children(p, d->effects.items[0]);
        psk_scale_draft(d, e->factor);
    }
    PSK_EACH (note, d->notes)
        psk_tell(e->run, PSK_OK, "%s: note: %s", shown, *note);
    psk_map_set(e->arena, &p->edited, real_path,
                edited_values(p, before.effects.items[0],
                              (d->effects.count > 0 ? d : &before)->effects.items[0]));
    psk_edit_text(e, input->path, before.use.document->content, d->use.document->content);
}

static void edit_input(plan *p, const psk_input *input, psk_worker *worker)
{
    psk_editor *e = p->editor;
    const char *real_path = psk_real_path(e->arena, &e->project->fs, input->path);
    psk_input_task t;
    psk_document *document = psk_open_input(e, input, worker, &t);

    if (psk_map_get(&p->edited, real_path) || !can_edit(e, input, document))
        return;

    psk_use use =
        input->use ? *input->use : psk_own_use(&t, document, psk_owner_of(worker->scratch, input));
    bool is_broken = has_errors(&t.checker.out);

    use.document = document;

    psk_draft d = psk_start_draft(&t.checker, use);

    if (is_broken || d.effects.count == 0)
        leave(e, input, PSK_HAS_ERRORS, "it cannot be read as an effect; pslint shows why");
    else
        edit_draft(p, input, real_path, &d);
}

static void edit_all(plan *p)
{
    psk_editor *e = p->editor;
    psk_worker *worker = &e->team.workers[0];

    PSK_EACH (input, e->inputs) {
        psk_arena_reset(worker->scratch);
        if ((*input)->in_scope && ((*input)->named || (*input)->role != PSK_REFERRING_FILE))
            edit_input(p, *input, worker);
    }
    PSK_EACH (r, p->requests)
        tell_skipped(e, r);
    if (e->run->worst != PSK_OK)
        return;
    if (p->edited.count == 0)
        psk_tell(e->run, PSK_NOTHING_FOUND, "found no particle effects that can be edited");
    tell_unscaled_children(p);
    psk_tell_overrides(e, &p->edited);
}

void psk_plan_set(psk_editor *e)
{
    plan p = { .editor = e };

    PSK_EACH (word, e->assignments) {
        request r = { .word = *word };
        const char *fault = psk_parse_assignment(e->arena, *word, &r.assignment);

        if (fault) {
            psk_tell(e->run, PSK_BAD_REQUEST, "%s: %s", *word, fault);
            return;
        }
        r.speller.typed = r.assignment.name;
        PSK_PUSH(e->arena, p.requests, r);
    }
    edit_all(&p);
}

void psk_plan_scale(psk_editor *e)
{
    edit_all(&(plan){ .editor = e });
}
