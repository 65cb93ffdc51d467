#include "project/survey.h"

#include "project/budget.h"
#include "project/memo.h"
#include "shared/cue.h"
#include "shared/encoding.h"
#include "shared/paths.h"

/* Up to this size, a file costs more to open again than to keep. */
enum { WORTH_KEEPING = 2048 };

static bool mentions(const psk_content *content, const char *word)
{
    size_t nul = strlen(content->bytes);

    /* strstr() is much the quicker, but stops at a NUL. */
    return strstr(content->bytes, word) ||
           psk_find_in(content->bytes + nul, content->size - nul, word) ||
           psk_wide_encoding(content);
}

static bool may_have_children(const psk_format *format, const psk_content *content)
{
    return format->child_mark && mentions(content, format->child_mark);
}

static void check_referrer(psk_input_task *t, psk_content content, const psk_format *format,
                           psk_outcome *outcome)
{
    psk_checker *c = &t->checker;
    const char *text = psk_text_without_nuls(c->arena, &content);
    const char *dormant = format->layout->place_referrer(
        c->arena, &c->host.fs, &t->input->group->mod, t->input->path, text, &outcome->mod);
    bool has_effects =
        mentions(&content, format->layout->effect_mark) || format->layout->needs_effects(text);

    outcome->is_loaded = !dormant;
    if (!has_effects && (dormant || !t->input->in_scope))
        return;
    /* Of a referring file with no effects, it matters only whether the engine can read it. */
    if (!has_effects)
        c->out.least = PSK_ERROR;
    c->out.dormant = dormant;

    psk_document *document = psk_read_document(c, t->input->path, content, format);

    outcome->is_broken = !dormant && (!document->root || document->root->broken);
    psk_use use = psk_own_use(t, document, &outcome->mod);

    use.base_known = true;
    if (!document->root || !has_effects)
        return;
    c->out.dormant = NULL;
    if (dormant)
        psk_help(psk_report(&c->out, PSK_RULE_NEVER_LOADED, psk_at_name(document->root),
                            "this %.20s is never loaded: %s", document->root->name, dormant),
                 "rename it, or move it out of the mod");
    c->out.dormant = dormant;
    format->layout->follow_references(c, &use);
}

static void check_effect(psk_input_task *t, psk_content content, const psk_format *format)
{
    psk_checker *c = &t->checker;
    psk_document *document = psk_read_document(c, t->input->path, content, format);
    const psk_mod *owner = psk_owner_of(c->arena, t->input);
    psk_use use = psk_own_use(t, document, owner);

    if (owner && format->layout && document->root)
        psk_report(&c->out, PSK_RULE_UNUSED_EFFECT, psk_at_name(document->root), PSK_UNUSED);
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

/* The other tools report an effect's mistakes as they load it, and a named referring file's too. */
static void keep_only_own_findings(psk_input_task *t)
{
    psk_diagnostics *findings = &t->checker.out.findings;
    size_t kept = 0;

    PSK_EACH (item, *findings) {
        psk_diagnostic *finding = *item;
        bool is_own =
            !finding->effect || (t->is_referrer && psk_equal(finding->effect, t->input->path));

        bool stays = finding->rule == PSK_RULE_UNUSED_SUPPRESSION
                         ? t->is_referrer
                         : is_own && !finding->dormant && !t->input->named;

        if (stays)
            findings->items[kept++] = finding;
    }
    findings->count = kept;
}

static const psk_cue *keep_cue(psk_arena *arena, const psk_cue *cue)
{
    if (!cue)
        return NULL;

    psk_cue copy = psk_copy_cue(arena, cue);

    return psk_copy(arena, &copy, sizeof copy);
}

/* Copies what must outlive the documents. */
static psk_outcome *keep(psk_input_task *t, psk_arena *arena, psk_outcome outcome)
{
    psk_checker *c = &t->checker;

    if (!t->project->linting)
        keep_only_own_findings(t);
    psk_detach(&c->out, arena, &outcome.findings);
    PSK_EACH (visit, c->visits) {
        psk_use use = visit->use;

        if (!use.parent && !use.overrides)
            continue;

        bool is_live = !t->project->linting && !visit->is_never_loaded;

        use.supplied = supplied_by(arena, &use);
        use.base = psk_strdup(arena, use.base);
        use.splash.file = psk_strdup(arena, use.splash.file);
        use.mod.root = psk_strdup(arena, use.mod.root);
        use.mod.linked_from = psk_strdup(arena, use.mod.linked_from);
        use.cue = keep_cue(arena, use.cue);
        use.document = NULL;
        use.parent = NULL;
        use.overrides = use.attack = NULL;
        PSK_PUSH(arena, outcome.reached,
                 (psk_reached){ .path = psk_strdup(arena, visit->document->path),
                                .use = use,
                                .referrer =
                                    is_live ? psk_strdup(arena, visit->referrer->shown_path) : NULL,
                                .is_child = visit->use.parent != NULL,
                                .dormant = visit->dormant != NULL,
                                .muted = visit->muted });
    }
    psk_list_unreadable(t, arena, &outcome.unreadable);
    for (size_t engine = 0; engine < PSK_ENGINE_COUNT; engine++)
        copy_strings(arena, &outcome.signs[engine], c->signs[engine]);
    outcome.mod.root = psk_strdup(arena, outcome.mod.root);
    if (!outcome.is_loaded && !outcome.is_broken &&
        outcome.findings.count + outcome.reached.count + outcome.unreadable.count == 0)
        return NULL;
    return psk_copy(arena, &outcome, sizeof outcome);
}

void psk_check_input(const psk_project *project, psk_input *input, psk_worker *worker)
{
    psk_input_task t = { .project = project, .input = input };
    psk_outcome outcome = { 0 };
    psk_content content;

    psk_start_task(&t, worker);
    input->tried = true;
    input->error = input->is_absent ? 0 : psk_fetch_content(&t.checker, input->path, &content);
    if (input->error == PSK_OUTSIDE && !input->named) {
        psk_report_outside(&t.checker,
                           psk_at_span(psk_blank_document(&t.checker, input->path, content), 0, 0),
                           "this link's target", input->path);
        input->outcome = keep(&t, worker->kept, outcome);
    }
    if (input->error || input->is_absent)
        return;
    if (project->memo) {
        input->digest = psk_digest(&content);
        if (psk_recall(project->memo, worker->scratch, input))
            return;
    }

    psk_identity identity = psk_identify_input(worker->scratch, project->options->from, input->path,
                                               &content, input->named);

    input->role = identity.role;
    input->format = identity.format;
    if (!project->linting && identity.role == PSK_EFFECT_FILE && content.size <= WORTH_KEEPING) {
        content.bytes = psk_strndup(worker->kept, content.bytes, content.size);
        input->content = psk_copy(worker->kept, &content, sizeof content);
    }
    t.is_referrer = identity.role == PSK_REFERRING_FILE;
    t.checker.skip_assets = t.checker.skip_assets || !project->linting;
    t.checker.wants_cues = !project->linting || psk_has_skill_budget(input);
    if (t.is_referrer)
        check_referrer(&t, content, identity.format, &outcome);
    else if (identity.format && input->in_scope &&
             (project->linting || may_have_children(identity.format, &content)))
        check_effect(&t, content, identity.format);
    else if (!identity.format && input->named && !project->options->ignore_unknown)
        psk_report_not_an_effect(&t, input->path, content);
    if (project->linting)
        psk_check_budgets(&t);
    input->outcome = keep(&t, worker->kept, outcome);
}

void psk_check_absent_referrer(const psk_project *project, psk_input *input, psk_neighbours near,
                               psk_worker *worker)
{
    const psk_mod *mod = &input->group->mod;
    psk_input_task t = { .project = project, .input = input, .is_referrer = true };
    psk_content content;

    psk_start_task(&t, worker);
    if (!input->is_absent && psk_fetch_content(&t.checker, input->path, &content) != 0)
        return;
    if (psk_layout_of(psk_formats, mod)
            ->check_absent_referrer(&t.checker, mod, input->path,
                                    input->is_absent ? NULL : &content, near)) {
        input->role = PSK_REFERRING_FILE;
        input->outcome = keep(&t, worker->kept, (psk_outcome){ .is_broken = !near.is_replaced });
    }
}
