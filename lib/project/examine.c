#include "project/examine.h"

#include "convert/load.h"
#include "format/suppress.h"
#include "project/task.h"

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
    psk_input_task t = { .project = project, .input = input };
    psk_checker *c = &t.checker;
    psk_examined examined = { psk_shown_path(worker->scratch, project, input->argument,
                                             input->path) };
    psk_content content = input->content ? *input->content : (psk_content){ .bytes = "" };

    psk_start_task(&t, worker);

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
            input->use ? *input->use : psk_own_use(&t, document, psk_owner_of(c->arena, input));

        use.document = document;
        psk_check_use(c, &use);
        examined.effects = psk_load_effects(c, &use);
        if (examined.effects.count == 0 && c->out.findings.count == 0)
            psk_report_not_an_effect(&t, content);
    } else if (!project->options->ignore_unknown) {
        psk_report_not_an_effect(&t, content);
    }
    examined.errors = blocking_errors(c);
    psk_list_unreadable(&t, c->arena, &examined.unreadable);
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
