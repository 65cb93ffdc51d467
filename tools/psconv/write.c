/* Writing what was planned, and never over a different file unless asked to. */
#include "psconv/psconv.h"

#include "image/image.h"
#include "platform/save.h"

typedef struct {
    const psconv_run *run;
    PSK_LIST(psconv_output *) outputs;
} queue;

static int fetch(psk_arena *arena, const psconv_content *content, psk_content *bytes)
{
    *bytes = (psk_content){ .bytes = content->bytes, .size = content->size };
    return content->source ? psk_read_file(arena, content->source, IMAGE_MOST_BYTES, bytes) : 0;
}

bool psconv_holds(psk_arena *arena, const char *path, const psconv_content *content)
{
    psk_content wanted;
    psk_content there;

    return fetch(arena, content, &wanted) == 0 &&
           psk_read_file(arena, path, wanted.size + 1, &there) == 0 && there.size == wanted.size &&
           memcmp(there.bytes, wanted.bytes, wanted.size) == 0;
}

static void judge_one(void *context, size_t index, psk_worker *worker)
{
    const queue *q = context;
    psconv_output *output = q->outputs.items[index];
    bool force = q->run->settings->force;

    if (!output->exists || psk_type_at(output->path) != PSK_ENTRY_FILE)
        return;
    if (!psconv_holds(worker->scratch, output->path, &output->content))
        output->standing = force ? PSCONV_WRITABLE : PSCONV_IN_THE_WAY;
    /* A link may lead to another output, which --force is about to change. */
    else if (!force || psk_equal(psk_real_path(worker->scratch, output->path), output->path))
        output->standing = PSCONV_SAME;
}

static void write_one(void *context, size_t index, psk_worker *worker)
{
    const queue *q = context;
    psconv_output *output = q->outputs.items[index];
    psk_content content;

    output->error = fetch(worker->scratch, &output->content, &content);
    if (!output->error)
        output->error = psk_write_file(output->path, content.bytes, content.size);
}

static void refuse_if_barred(psconv_run *run, const psconv_input *input, psconv_outcome *outcome)
{
    cli *c = run->reader.c;

    for (size_t i = 0; i < outcome->output_count && outcome->is_converted; i++) {
        const psconv_output *output = outcome->outputs[i];

        if (output->standing != PSCONV_IN_THE_WAY && !output->error)
            continue;

        const char *shown = psconv_shown_in(c->arena, run, output->path);

        if (output->error)
            cli_fail(c, "cannot write %s: %s", shown, psk_file_error(output->error));
        else
            cli_fail(c, "%s already exists and is different; --force overwrites it", shown);
        psconv_refuse(run, input, outcome);
    }
}

typedef enum { SIDE_FILES = 1, MAIN_FILES = 2 } choice;

static void enqueue(queue *q, const psconv_outcome *outcome, unsigned which)
{
    for (size_t i = 0; i < outcome->output_count && outcome->is_converted; i++) {
        psconv_output *output = outcome->outputs[i];
        choice sort = i + 1 == outcome->output_count ? MAIN_FILES : SIDE_FILES;

        if ((which & sort) && output->standing == PSCONV_WRITABLE && !output->is_queued) {
            output->is_queued = true;
            PSK_PUSH(q->run->plan.arena, q->outputs, output);
        }
    }
}

/* Does `task` once for each of those files, and takes back each effect that meets a bar. */
static void go_through(psconv_run *run, unsigned which, psk_task *task)
{
    queue q = { .run = run };

    PSK_EACH (input, run->inputs)
        for (size_t i = 0; i < (*input)->outcome_count; i++)
            enqueue(&q, &(*input)->outcomes[i], which);
    psk_team_run(&run->reader.team, q.outputs.count, task, &q);
    PSK_EACH (output, q.outputs)
        (*output)->is_queued = false;
    PSK_EACH (input, run->inputs)
        for (size_t i = 0; i < (*input)->outcome_count; i++)
            refuse_if_barred(run, *input, &(*input)->outcomes[i]);
}

/* An effect with one file in the way gets none. Main files come last, so that none ever refers to
 * a file that is not yet there. */
void psconv_write_all(psconv_run *run)
{
    go_through(run, SIDE_FILES | MAIN_FILES, judge_one);
    go_through(run, SIDE_FILES, write_one);
    go_through(run, MAIN_FILES, write_one);
}
