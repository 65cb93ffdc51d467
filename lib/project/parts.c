#include "project/parts.h"

#include "convert/load.h"
#include "fs/path.h"
#include "shared/encoding.h"
#include "shared/suppress.h"

#include <float.h>

void psk_take_findings(psk_input_task *t, psk_examined *part)
{
    psk_checker *c = &t->checker;
    psk_diagnostics all = { 0 };

    psk_detach(&c->out, c->arena, &all);
    PSK_SORT(all, psk_compare_diagnostics);
    psk_apply_suppressions(all);
    PSK_EACH (item, all) {
        psk_diagnostic *finding = *item;
        bool is_missing = finding->rule == PSK_RULE_MISSING_FILE;

        if (is_missing && !t->is_referrer && !finding->hidden && finding->severity == PSK_ERROR)
            PSK_PUSH(c->arena, part->missing, finding);
        /* An effect can do without a texture, but a referring file without its effect gives
         * nothing. */
        if (finding->hidden || finding->rule == PSK_RULE_WRONG_CASE ||
            (is_missing && !t->is_referrer) || (t->is_referrer && finding->dormant))
            continue;
        if (finding->severity == PSK_ERROR)
            PSK_PUSH(c->arena, part->errors, finding);
        else if (is_missing || finding->rule == PSK_RULE_OUTSIDE_ROOT)
            PSK_PUSH(c->arena, part->warnings, finding);
    }
    psk_list_unreadable(t, c->arena, &part->unreadable);
}

static bool is_past_limit(const psk_reporter *out)
{
    PSK_EACH (finding, out->findings)
        if ((*finding)->rule == PSK_RULE_LIMIT)
            return true;
    return false;
}

void psk_load_part(psk_input_task *t, const psk_use *use, psk_examined *part)
{
    psk_checker *c = &t->checker;

    psk_check_use(c, use);
    if (!is_past_limit(&c->out))
        part->effects = psk_load_effects(c, use);
    part->usages = PSK_ARRAY(c->arena, psk_usage, part->effects.count);
    if (part->effects.count == 0 && c->out.findings.count == 0)
        psk_report_not_an_effect(t, use->document->path, use->document->content);
    psk_take_findings(t, part);
}

psk_references psk_list_references(psk_input_task *t, psk_content content, const psk_format *format)
{
    psk_checker *c = &t->checker;
    psk_references references = { 0 };
    const char *path = psk_strdup(c->arena, t->input->path);
    psk_mod mod;

    format->layout->place_referrer(c->arena, &c->host.fs, &t->input->group->mod, path,
                                   psk_text_without_nuls(c->arena, &content), &mod);
    c->out.least = PSK_WARNING;

    psk_document *document = psk_read_document(c, path, content, format);
    psk_use use = psk_own_use(t, document, &mod);

    use.base_known = true;
    c->wants_cues = true;
    c->references = &references;
    if (document->root)
        format->layout->follow_references(c, &use);
    c->references = NULL;
    return references;
}

static void put_value(psk_text *key, const char *name, const psk_value *value)
{
    psk_putf(key, "%s=%s\n", name, psk_show_value(key->arena, value, DBL_DECIMAL_DIG));
}

static void put_values(psk_text *key, const psk_effect *effect)
{
    psk_extras extras = psk_sorted_extras(key->arena, effect);

    PSK_EACH_PARAM (param)
        if (effect->values[param])
            put_value(key, psk_params[param].name, effect->values[param]);
    PSK_EACH (extra, extras)
        put_value(key, extra->key, extra->value);
}

static void put_file(psk_text *key, const char *file)
{
    psk_put(key, file ? file : "");
    psk_put_char(key, '\n');
}

/* Where its paths lead is all that a base folder changes. */
static void put_effect(psk_text *key, const psk_effect *effect, bool with_values)
{
    put_file(key, effect->document ? effect->document->path : NULL);
    PSK_EACH (texture, effect->textures)
        put_file(key, texture->file);
    put_file(key, effect->model_file);
    PSK_EACH (extra, effect->extras)
        if (extra->value->type == PSK_TYPE_PATH && effect->base)
            put_file(key, psk_normalize(key->arena,
                                        psk_join(key->arena, effect->base, extra->value->text)));
    if (with_values)
        put_values(key, effect);
    PSK_EACH (child, effect->children) {
        put_file(key, child->path);
        if (child->merged || child->overrides)
            put_effect(key, child->merged ? child->merged : child->overrides, with_values);
    }
    psk_put_char(key, ';');
}

const char *psk_key_of_part(psk_arena *arena, const psk_examined *part, const char *overrider)
{
    psk_text key = { .arena = arena };

    put_file(&key, part->path);
    put_file(&key, overrider);
    PSK_EACH (effect, part->effects) {
        put_file(&key, (*effect)->kind ? psk_kind_names[(*effect)->kind] : NULL);
        put_effect(&key, *effect, overrider != NULL);
    }
    /* A broken value is not among the values, and must not pass for one that is left out. */
    if (overrider)
        PSK_EACH (error, part->errors)
            put_file(&key, (*error)->message);
    return psk_string(&key);
}

void psk_note_key(psk_use_list *list, const char *key, size_t index)
{
    psk_arena *arena = list->notes;

    psk_map_set(arena, &list->by_key, key, psk_copy(arena, &index, sizeof index));
}

void psk_credit_part(psk_use_list *list, size_t index, const char *referrer, const psk_cue *cue)
{
    psk_arena *arena = list->notes;
    const psk_examined *part = &list->whole->parts.items[index];
    const psk_layout *layout = part->format ? part->format->layout : NULL;

    for (size_t i = 0; cue && i < part->effects.count; i++) {
        psk_cue own = *cue;

        if (layout)
            own.mesh = layout->followed_mesh(part->effects.items[i], cue);
        PSK_PUSH(arena, part->usages[i].cues, psk_copy_cue(arena, &own));
    }
    if (!psk_map_add(arena, &list->credits, psk_sprintf(arena, "%zu %s", index, referrer)))
        return;
    for (size_t i = 0; i < part->effects.count; i++)
        PSK_PUSH(arena, part->usages[i].used_by, psk_strdup(arena, referrer));
}

static size_t count_asking(psk_use_list *list, const char *label)
{
    psk_arena *arena = list->worker->scratch;
    size_t *count = psk_map_get(&list->numbers, label);

    if (!count) {
        count = PSK_NEW(arena, size_t);
        psk_map_set(arena, &list->numbers, label, count);
    }
    return ++*count;
}

void psk_name_use(psk_use_list *list, psk_examined *part, const psk_input *referrer,
                  bool is_overridden)
{
    psk_arena *arena = list->worker->scratch;
    bool is_nameless =
        referrer->argument->is_stdin && referrer->named && !list->project->options->stdin_name;

    part->referrer = is_nameless ? "stdin" : psk_strdup(arena, psk_stem_of(arena, referrer->path));
    if (list->whole->is_referrer && !is_overridden && count_asking(list, part->shown) == 1)
        return;
    part->name = part->referrer;

    const char *wish = psk_concat(arena, part->shown, "#", part->referrer);

    /* A referring file may itself be called NAME-2. */
    for (size_t number = count_asking(list, wish); number > 1; number = count_asking(list, wish)) {
        part->name = psk_sprintf(arena, "%s-%zu", part->referrer, number);
        if (count_asking(list, psk_concat(arena, part->shown, "#", part->name)) == 1)
            break;
    }
    part->shown = psk_concat(arena, part->shown, "#", part->name);
}

psk_examined psk_load_use(const psk_use_list *list, psk_worker *worker, const char *file,
                          psk_use use)
{
    psk_input_task t = { .project = list->project, .input = list->input };
    psk_checker *c = &t.checker;
    psk_examined part = { .path = psk_strdup(worker->scratch, file),
                          .format = list->whole->format };
    psk_content content;

    psk_start_task(&t, worker);
    part.shown = psk_shown_path(c->arena, list->project, list->input->argument, part.path);

    int error = psk_fetch_content(c, part.path, &content);

    if (error) {
        PSK_PUSH(c->arena, c->failures, (psk_failure){ part.path, error });
        psk_take_findings(&t, &part);
        return part;
    }
    if (use.overrides && use.overrides->document->has_suppressions)
        psk_read_suppressions(&c->out, use.overrides->document);
    use.base = psk_strdup(c->arena, use.base);
    use.document = psk_read_document(c, part.path, content, part.format);
    psk_load_part(&t, &use, &part);
    return part;
}

bool psk_has_room_for_part(psk_use_list *list)
{
    psk_arena *arena = list->worker->scratch;

    if (list->whole->parts.count <= PSK_MAX_USES || list->is_full)
        return !list->is_full;
    list->is_full = true;
    PSK_PUSH(arena, list->whole->parts.items->unreadable,
             (psk_problem){
                 PSK_PAST_LIMIT,
                 psk_sprintf(arena, "%s: the number of its different uses is past the limit of %d",
                             list->whole->shown, PSK_MAX_USES) });
    return false;
}

psk_worker psk_lend_worker(psk_use_list *list)
{
    psk_worker own = *list->worker;

    own.scratch = list->spare ? list->spare : psk_subarena(list->worker->scratch);
    list->spare = NULL;
    return own;
}

void psk_take_back_worker(psk_use_list *list, const psk_worker *own)
{
    psk_arena_free(own->scratch);
    list->spare = own->scratch;
}

psk_references psk_references_of(psk_use_list *list, const psk_input *referrer)
{
    psk_input_task t = { .project = list->project, .input = referrer, .is_referrer = true };
    psk_content content;

    if (list->listed == referrer)
        return list->references;
    psk_start_task(&t, list->worker);

    psk_checker *c = &t.checker;
    int error = psk_fetch_content(c, referrer->path, &content);
    psk_identity identity = psk_identify_input(c->arena, list->project->options->from,
                                               referrer->path, &content, referrer->named);

    list->listed = referrer;
    list->references = (psk_references){ 0 };
    if (error || identity.role != PSK_REFERRING_FILE)
        PSK_PUSH(c->arena, list->whole->parts.items->unreadable,
                 (psk_problem){ PSK_CANNOT_READ,
                                psk_sprintf(c->arena, "%s: it changed while it was being read",
                                            psk_shown_path(c->arena, list->project,
                                                           referrer->argument, referrer->path)) });
    else
        list->references = psk_list_references(&t, content, identity.format);
    return list->references;
}
