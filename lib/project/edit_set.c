/* Plans `set`, and tells the user of each assignment that a file does not take. */
#include "project/edit.h"

#include "project/edit_effects.h"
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
    PSK_LIST(request) requests;
    psk_map assigned; /* from the real path of each edited effect to the set of its values' names */
} plan;

static void skip(const plan *p, request *r, psk_draft *d, const char *shown, const char *why)
{
    psk_arena *arena = p->editor->arena;

    PSK_PUSH(arena, r->skipped, psk_strdup(arena, shown));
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
        } else if (result.status < PSK_ASSIGNED) {
            skip(p, r, d, shown, result.why);
        } else if (!r->is_refused) {
            r->is_refused = true;
            psk_tell(p->editor->run,
                     result.status == PSK_BAD_VALUE ? PSK_BAD_REQUEST : PSK_HAS_ERRORS,
                     "%s: %s: %s", shown, r->word, result.why);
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
    else if (psk_exists(&e->project->fs, r->word))
        psk_tell(e->run, PSK_BAD_REQUEST, "%s is taken for an assignment; write ./%s for the path",
                 r->word, r->word);
    else if (r->speller.best)
        psk_tell(e->run, PSK_BAD_REQUEST, "there is no value named %s; did you mean %s?", name,
                 r->speller.best);
    else
        psk_tell(e->run, PSK_BAD_REQUEST,
                 "there is no value named %s in %s; psdump shows the names", name, files);
}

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

static void assign_file(void *context, psk_draft *d, const char *real_path)
{
    plan *p = context;
    const psk_effect *before = d->effects.items[0];

    const char *shown = psk_edit_shown(p->editor, d->use.document->path);

    assign_all(p, d, shown);

    const char *conflict = psk_settle(d);

    if (conflict)
        psk_tell(p->editor->run, PSK_HAS_ERRORS, "%s: %s", shown, conflict);
    else
        psk_note_outcome(d);
    psk_map_set(p->editor->arena, &p->assigned, real_path,
                edited_values(p, before, d->effects.count > 0 ? d->effects.items[0] : before));
}

static psk_override_fate judge_override(void *context, const psk_overridden *override)
{
    const plan *p = context;

    return psk_map_get(psk_map_get(&p->assigned, override->effect_path), override->name)
               ? PSK_OVERRIDE_WINS
               : PSK_OVERRIDE_UNAFFECTED;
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

    psk_map edited = psk_edit_effects(e, assign_file, &p);

    PSK_EACH (r, p.requests)
        tell_skipped(e, r);
    if (e->run->worst == PSK_OK)
        psk_tell_overrides(e, &edited, judge_override, &p);
}
