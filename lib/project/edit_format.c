/* Plans `format`: each effect in scope is tidied, and so is each file that may refer to effects. */
#include "project/edit.h"

#include "edit/tidy.h"

/* Returns whether there were any. */
static bool tell_errors(psk_editor *e, psk_input_task *t)
{
    psk_diagnostics findings = { 0 };
    bool has_errors = false;

    psk_detach(&t->checker.out, t->checker.arena, &findings);
    PSK_SORT(findings, psk_compare_diagnostics);
    PSK_EACH (finding, findings) {
        if ((*finding)->severity == PSK_ERROR) {
            psk_tell_finding(e->run, *finding);
            has_errors = true;
        }
    }
    return has_errors;
}

static void format_file(psk_editor *e, const psk_input *input, psk_worker *worker)
{
    psk_input_task t;
    const psk_document *document = psk_open_input(e, input, worker, &t);

    if (!document) {
        /* A hook passes whatever files have changed. */
        if (input->named)
            psk_tell(e->run, PSK_OK, "note: %s is left alone, since it is no effect or unit",
                     psk_edit_shown(e, input->path));
    } else if (document->format->syntax == PSK_SYNTAX_CODE) {
        if (input->named)
            psk_tell(e->run, PSK_BAD_REQUEST,
                     "%s is a program, whose indentation has a meaning; tidy it in a text editor",
                     psk_edit_shown(e, input->path));
    } else if (tell_errors(e, &t) || !document->root) {
        psk_tell(e->run, PSK_HAS_ERRORS,
                 "%s cannot be tidied until its syntax is fixed; --exclude passes over it",
                 psk_edit_shown(e, input->path));
    } else {
        psk_edit_text(e, input->path, document->content, psk_tidied(document));
    }
}

void psk_plan_format(psk_editor *e)
{
    psk_worker *worker = &e->team.workers[0];

    PSK_EACH (input, e->inputs) {
        if ((*input)->in_scope)
            format_file(e, *input, worker);
        psk_arena_reset(worker->scratch);
    }
}
