#include "project/ask.h"

#include "project/survey.h"

typedef struct {
    const psk_question *question;
    psk_answer answer;
} inquiry;

static psk_use use_of(const psk_input_task *t, psk_document *document)
{
    const psk_input *input = t->input;
    const psk_mod *mod = t->is_referrer && input->outcome ? &input->outcome->mod
                                                          : psk_owner_of(document->arena, input);
    psk_use use = input->use && !t->is_referrer ? *input->use : psk_own_use(t, document, mod);

    use.document = document;
    use.base_known = use.base_known || t->is_referrer;
    return use;
}

static void ask_input(inquiry *q, const psk_project *project, const psk_input *input)
{
    const psk_question *question = q->question;
    psk_input_task t = { .project = project,
                         .input = input,
                         .is_referrer = question->identity.role == PSK_REFERRING_FILE };
    psk_worker worker = { .kept = project->arena, .scratch = project->arena };
    psk_checker *c = &t.checker;

    psk_start_task(&t, &worker);

    psk_document *document = psk_blank_document(c, input->path, question->content);

    document->format = question->identity.format;

    psk_use use = use_of(&t, document);

    if (question->topic == PSK_ASK_HOVER)
        q->answer.hover = psk_hover_at(c, &use, question->offset);
    else if (question->topic == PSK_ASK_SUGGESTIONS)
        q->answer.suggestions = psk_suggest_at(c, &use, question->offset);
    else
        q->answer.definition = psk_definition_at(c, &use, question->offset);
}

static void process(void *context, psk_batch *batch, psk_items *items)
{
    inquiry *q = context;
    size_t count;
    psk_input **inputs = psk_inputs_of(batch, batch->arena, &count);

    (void)items;
    for (size_t i = 0; i < count; i++)
        if (psk_equal(inputs[i]->path, q->question->path))
            ask_input(q, batch->project, inputs[i]);
}

/* What cannot be read is for the findings to tell. */
static void ignore_failure(void *context, psk_problem problem)
{
    (void)context;
    (void)problem;
}

psk_answer psk_ask(psk_project *project, const psk_question *question)
{
    inquiry q = { .question = question };

    psk_drive(project, &(psk_driver){ .process = process, .fail = ignore_failure, .context = &q });
    return q.answer;
}
