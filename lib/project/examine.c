#include "project/examine.h"

#include "project/survey.h"
#include "project/uses.h"

bool psk_is_wanted(const psk_input *input)
{
    return input->in_scope && !input->error && !input->is_absent &&
           (input->named || input->use || input->role == PSK_EFFECT_FILE);
}

static void examine_effect(psk_use_list *list, psk_input_task *t, psk_content content)
{
    psk_checker *c = &t->checker;
    const psk_input *input = t->input;
    psk_document *document = psk_read_document(c, input->path, content, list->whole->format);
    psk_use use =
        input->use ? *input->use : psk_own_use(t, document, psk_owner_of(c->arena, input));

    use.document = document;
    psk_add_overridden_uses(list);
    /* What the file lacks is then for each use to judge, since the engine never loads it bare. */
    if (psk_needs_no_bare_file(list))
        use.supplied = "*";
    psk_load_part(t, &use, list->whole->parts.items);
    psk_add_plain_uses(list);
}

static void examine_referrer(psk_use_list *list, psk_input_task *t, psk_content content)
{
    psk_references references = psk_list_references(t, content, list->whole->format);

    psk_take_findings(t, list->whole->parts.items);
    psk_add_own_uses(list, references);
}

static void label_effects(psk_arena *arena, psk_examined *part)
{
    for (size_t i = 0; i < part->effects.count; i++) {
        const char *system = part->effects.items[i]->name;

        part->usages[i].label = system ? psk_concat(arena, part->shown, "#", system) : part->shown;
    }
}

static void join_parts(psk_arena *arena, psk_examined *whole)
{
    PSK_LIST(psk_usage) usages = { 0 };

    PSK_EACH (part, whole->parts) {
        bool is_first = part == whole->parts.items;

        label_effects(arena, part);
        for (size_t i = 0; i < part->effects.count && (is_first || part->errors.count == 0); i++) {
            PSK_PUSH(arena, whole->effects, part->effects.items[i]);
            PSK_PUSH(arena, usages, part->usages[i]);
        }
        if (!is_first && !whole->is_referrer)
            continue;
        PSK_EACH (error, part->errors)
            PSK_PUSH(arena, whole->errors, *error);
        PSK_EACH (warning, part->warnings)
            PSK_PUSH(arena, whole->warnings, *warning);
        PSK_EACH (message, part->unreadable)
            PSK_PUSH(arena, whole->unreadable, *message);
    }
    whole->usages = usages.items;
}

static void excuse_errors(psk_arena *arena, const psk_examined *whole)
{
    PSK_EACH (part, whole->parts) {
        PSK_EACH (error, part->errors) {
            (*error)->severity = PSK_WARNING;
            (*error)->message =
                psk_concat(arena, (*error)->message, " (never loaded: " PSK_UNUSED ")", "");
        }
    }
}

static bool gives_nothing(const psk_examined *whole)
{
    const psk_examined *own = whole->parts.items;

    return whole->parts.count == 1 &&
           own->effects.count + own->errors.count + own->unreadable.count == 0;
}

static psk_examined examine(const psk_project *project, const psk_input *input, psk_worker *worker,
                            psk_arena *notes)
{
    psk_input_task t = { .project = project, .input = input };
    psk_checker *c = &t.checker;
    psk_examined whole = { .shown = psk_shown_path(worker->scratch, project, input->argument,
                                                   input->path),
                           .path = input->path };
    psk_use_list list = {
        .project = project, .input = input, .worker = worker, .whole = &whole, .notes = notes
    };
    psk_content content = input->content ? *input->content : (psk_content){ .bytes = "" };

    psk_start_task(&t, worker);

    int error = input->content ? 0 : psk_fetch_content(c, input->path, &content);
    const psk_format *from = input->use && !input->named ? NULL : project->options->from;
    psk_identity identity =
        psk_identify_input(c->arena, from, input->path, &content, input->named || input->use);

    whole.format = identity.format;
    if (input->use && identity.role != PSK_EFFECT_FILE)
        whole.format = psk_source_format_of_path(input->path);
    t.is_referrer = whole.is_referrer = identity.role == PSK_REFERRING_FILE && !input->use;

    psk_examined own = whole;

    PSK_PUSH(c->arena, whole.parts, own);
    if (error) {
        PSK_PUSH(c->arena, c->failures, (psk_failure){ input->path, error });
        psk_take_findings(&t, whole.parts.items);
    } else if (whole.is_referrer) {
        examine_referrer(&list, &t, content);
    } else if (whole.format) {
        examine_effect(&list, &t, content);
    }
    if (gives_nothing(&whole) && (whole.is_referrer || !whole.format) &&
        !project->options->ignore_unknown) {
        psk_report_not_an_effect(&t, input->path, content);
        psk_take_findings(&t, whole.parts.items);
    }
    whole.is_unused = psk_is_unused(c->arena, input);
    if (whole.is_unused)
        excuse_errors(c->arena, &whole);
    join_parts(c->arena, &whole);
    return whole;
}

psk_examined psk_examine(const psk_project *project, const psk_input *input, psk_worker *worker)
{
    return examine(project, input, worker, worker->scratch);
}

psk_examined psk_examine_to_keep(const psk_project *project, const psk_input *input,
                                 psk_worker *worker)
{
    psk_input copy = *input;
    psk_use use = input->use ? *input->use : (psk_use){ 0 };

    use.base = psk_strdup(worker->scratch, use.base);
    use.cue = NULL;
    copy.path = psk_strdup(worker->scratch, input->path);
    copy.use = input->use ? &use : NULL;
    copy.content = NULL;
    return examine(project, &copy, worker, worker->kept);
}
