#include "common/reader.h"

typedef struct {
    cli_reader *reader;
    const psk_project *project;
    PSK_LIST(psk_input *) inputs;
    psk_item *items;
    bool color, finishing;
} batch_work;

void cli_remark(cli_result *result, cli_status status, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    cli_put_safe(&result->err, psk_vsprintf(result->err.arena, format, arguments));
    va_end(arguments);
    psk_put_char(&result->err, '\n');
    result->status = status > result->status ? status : result->status;
}

static psk_text kept_text(psk_arena *arena, const psk_text *text)
{
    return (psk_text){ arena, psk_strndup(arena, psk_string(text), text->size), text->size,
                       text->size + 1 };
}

static void work_on_one(void *context, size_t index, psk_worker *worker)
{
    const batch_work *w = context;
    cli_reader *reader = w->reader;
    psk_examined file = psk_examine(w->project, w->inputs.items[index], worker);
    cli_result result = { .out.arena = worker->scratch,
                          .err.arena = worker->scratch,
                          .status = file.errors.count > 0 ? CLI_HAS_ERRORS : CLI_DONE,
                          .may_put_off = !w->finishing };

    PSK_EACH (error, file.errors)
        cli_put_finding(&result.err, *error, true, w->color);
    PSK_EACH (message, file.unreadable)
        cli_remark(&result, CLI_FAILED, "%s: %s", reader->c->tool->name, *message);
    reader->work(reader, w->inputs.items[index], &file, worker, &result);
    result.out = kept_text(worker->kept, &result.out);
    result.err = kept_text(worker->kept, &result.err);
    w->items[index] = (psk_item){ psk_strdup(worker->kept, file.shown), 0,
                                  psk_copy(worker->kept, &result, sizeof result) };
    if (reader->c->options.progress && !w->finishing)
        atomic_fetch_add_explicit(reader->c->options.progress, 1, memory_order_relaxed);
}

static void finish_one(void *context, size_t index, psk_worker *worker)
{
    const batch_work *w = context;

    if (!w->reader->finish(w->reader, w->items[index].payload, worker->scratch))
        work_on_one(context, index, worker);
}

static void process(void *context, psk_batch *batch, psk_items *items)
{
    cli_reader *reader = context;
    batch_work w = { reader, batch->project,
                     .color = cli_has_color(reader->c, PSK_STANDARD_ERROR) };
    psk_team team = psk_team_new(batch->arena, reader->c->options.jobs);
    size_t count;
    psk_input **inputs = psk_inputs_of(batch, batch->arena, &count);

    for (size_t i = 0; i < count; i++)
        if (psk_is_wanted(inputs[i]))
            PSK_PUSH(batch->arena, w.inputs, inputs[i]);
    reader->files += w.inputs.count;
    w.items = PSK_ARRAY(batch->arena, psk_item, w.inputs.count);
    if (reader->plan)
        reader->plan(reader, batch, w.inputs.items, w.inputs.count);
    psk_team_run(&team, w.inputs.count, work_on_one, &w);
    w.finishing = true;
    if (reader->finish)
        psk_team_run(&team, w.inputs.count, finish_one, &w);
    *items = (psk_items){ w.items, w.inputs.count, w.inputs.count };
}

static void emit(void *context, const void *payload)
{
    cli_reader *reader = context;
    const cli_result *result = payload;

    if (reader->take)
        reader->take(reader, result);
    cli_print(reader->c, psk_string(&result->out));
    cli_tell(reader->c, psk_string(&result->err));
    cli_raise(reader->c, result->status);
}

static void fail(void *context, const char *message)
{
    cli_fail(((cli_reader *)context)->c, "%s", message);
}

void cli_read_all(cli_reader *reader)
{
    if (reader->c->paths.count == 0)
        cli_usage_error(reader->c, "name a file, a folder, or - for standard input");
    cli_drive(reader->c, false, &(psk_driver){ process, emit, fail, reader });
    if (reader->files == 0 && reader->c->status == CLI_DONE)
        cli_fail(reader->c, "found no particle effects");
}
