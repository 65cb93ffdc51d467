#include "project/uses.h"

#include "convert/load.h"
#include "fs/path.h"
#include "project/survey.h"
#include "shared/encoding.h"
#include "shared/suppress.h"

#include <float.h>

/* No use has the index of the input itself. */
enum { NO_USE = 0 };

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

/* `overrider` is the path of the referring file whose overrides it has, or NULL. */
static const char *key_of(psk_arena *arena, const psk_examined *part, const char *overrider)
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

static void note_key(psk_use_list *list, const char *key, size_t index)
{
    psk_arena *arena = list->notes;

    psk_map_set(arena, &list->by_key, key, psk_copy(arena, &index, sizeof index));
}

static void credit(psk_use_list *list, size_t index, const char *referrer, const psk_cue *cue)
{
    psk_arena *arena = list->notes;
    const psk_examined *part = &list->whole->parts.items[index];

    for (size_t i = 0; cue && i < part->effects.count; i++)
        PSK_PUSH(arena, part->usages[i].cues, psk_copy_cue(arena, cue));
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

/* Of a referring file's own uses, the first with no overrides goes by its file's name. */
static void name_use(psk_use_list *list, psk_examined *part, const psk_input *referrer,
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

static psk_examined load_use(const psk_use_list *list, psk_worker *worker, const char *file,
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

static void refuse_more(psk_use_list *list)
{
    psk_arena *arena = list->worker->scratch;

    list->is_full = true;
    PSK_PUSH(arena, list->whole->parts.items->unreadable,
             (psk_problem){
                 PSK_PAST_LIMIT,
                 psk_sprintf(arena, "%s: the number of its different uses is past the limit of %d",
                             list->whole->shown, PSK_MAX_USES) });
}

/* Returns the index of the part that stands for it. Each is loaded in an arena of its own, since
 * many turn out to be one that is there already. */
static size_t add_use(psk_use_list *list, const psk_input *referrer, const char *file,
                      const psk_use *use)
{
    psk_arena *arena = list->worker->scratch;
    psk_worker own = *list->worker;
    size_t index = list->whole->parts.count;

    if (list->is_full)
        return NO_USE;
    own.scratch = list->spare ? list->spare : psk_subarena(arena);
    list->spare = NULL;

    psk_examined part = load_use(list, &own, file, *use);

    part.key = key_of(own.scratch, &part, use->is_overridden ? referrer->path : NULL);

    const size_t *known = psk_map_get(&list->by_key, part.key);

    if (!known && index > PSK_MAX_USES) {
        refuse_more(list);
        return NO_USE;
    }
    if (known) {
        index = *known;
        psk_arena_free(own.scratch);
        list->spare = own.scratch;
    } else {
        name_use(list, &part, referrer, use->is_overridden);
        note_key(list, part.key, index);
        PSK_PUSH(arena, list->whole->parts, part);
    }
    credit(list, index,
           psk_shown_path(list->notes, list->project, referrer->argument, referrer->path),
           use->cue);
    return index;
}

/* The analysis kept none of the referring file's text, so it is read again. */
static void add_overrides_of(psk_use_list *list, const psk_input *referrer)
{
    psk_input_task t = { .project = list->project, .input = referrer, .is_referrer = true };
    psk_content content;

    psk_start_task(&t, list->worker);

    psk_checker *c = &t.checker;
    int error = psk_fetch_content(c, referrer->path, &content);
    psk_identity identity = psk_identify_input(c->arena, list->project->options->from,
                                               referrer->path, &content, referrer->named);

    if (error || identity.role != PSK_REFERRING_FILE) {
        PSK_PUSH(c->arena, list->whole->parts.items->unreadable,
                 (psk_problem){ PSK_CANNOT_READ,
                                psk_sprintf(c->arena, "%s: it changed while it was being read",
                                            psk_shown_path(c->arena, list->project,
                                                           referrer->argument, referrer->path)) });
        return;
    }

    psk_references references = psk_list_references(&t, content, identity.format);

    PSK_EACH (reference, references)
        if (reference->use.is_overridden && psk_equal(reference->file, list->input->path))
            add_use(list, referrer, reference->file, &reference->use);
}

/* A child's overrides are a part of its parent, and make no use of their own. */
static bool overrides(const psk_referral *referral)
{
    return !referral->reached->is_child && referral->reached->use.is_overridden;
}

void psk_add_overridden_uses(psk_use_list *list)
{
    const psk_input *last = NULL;

    PSK_EACH (referral, list->input->referrals) {
        if (overrides(referral) && referral->from != last) {
            last = referral->from;
            add_overrides_of(list, last);
        }
    }
}

static bool is_sound(const psk_examined *part)
{
    return part->effects.count > 0 && part->errors.count == 0;
}

bool psk_needs_no_bare_file(const psk_use_list *list)
{
    PSK_EACH (referral, list->input->referrals)
        if (!overrides(referral))
            return false;
    PSK_EACH (part, list->whole->parts)
        if (is_sound(part))
            return true;
    return false;
}

void psk_add_plain_uses(psk_use_list *list)
{
    const psk_use *bare = list->input->use;
    bool has_key = false;

    PSK_EACH (referral, list->input->referrals) {
        const psk_reached *reached = referral->reached;

        if (overrides(referral))
            continue;
        if (reached->is_child || !bare ||
            (reached->use.kind == bare->kind && psk_equal(reached->use.base, bare->base))) {
            credit(list, 0, reached->referrer, reached->use.cue);
            continue;
        }
        if (!has_key)
            note_key(list, key_of(list->notes, list->whole->parts.items, NULL), 0);
        has_key = true;
        add_use(list, referral->from, reached->path, &reached->use);
    }
}

static const char *key_of_attack(psk_arena *arena, const psk_use *use)
{
    return psk_sprintf(arena, "%zu", (size_t)use->attack->span.start);
}

/* `indices` has the part of each reference. A projectile that several attacks share gets the first
 * splash that it has. */
static void join_attacks(psk_use_list *list, psk_references references, const size_t *indices)
{
    psk_arena *arena = list->worker->scratch;
    psk_examined *parts = list->whole->parts.items;
    psk_map splashes = { 0 };

    for (size_t i = 0; i < references.count; i++) {
        const psk_use *use = &references.items[i].use;

        if (use->attack && use->kind == PSK_SPLASH && is_sound(&parts[indices[i]]))
            psk_map_set(arena, &splashes, key_of_attack(arena, use), &parts[indices[i]]);
    }
    for (size_t i = 0; i < references.count; i++) {
        const psk_use *use = &references.items[i].use;

        if (!use->attack || use->kind != PSK_PROJECTILE || !is_sound(&parts[indices[i]]))
            continue;

        psk_effect *projectile = parts[indices[i]].effects.items[0];
        const psk_examined *splash = psk_map_get(&splashes, key_of_attack(arena, use));

        if (splash && !projectile->on_arrival) {
            projectile->on_arrival = splash->effects.items[0];
            splash->usages->plays_on_arrival = true;
        }
    }
}

void psk_add_own_uses(psk_use_list *list, psk_references references)
{
    size_t *indices = PSK_ARRAY(list->worker->scratch, size_t, references.count);

    for (size_t i = 0; i < references.count; i++)
        indices[i] = add_use(list, list->input, references.items[i].file, &references.items[i].use);
    join_attacks(list, references, indices);
}
