#include "project/run.h"

#include "fs/enter.h"

typedef struct {
    psk_run run;
    const char *const *paths;
    size_t count;
    void (*work)(psk_run *run, void *context);
    void *context;
} request;

static void start(void *context)
{
    request *r = context;
    psk_run *run = &r->run;

    run->scratch = psk_subarena(run->arena);
    for (size_t i = 0; i < r->count; i++) {
        if (r->paths && r->paths[i])
            PSK_PUSH(run->arena, run->paths, r->paths[i]);
        else
            psk_tell(run, PSK_BAD_REQUEST, "NULL: it is no path");
    }
    r->work(run, r->context);
}

static void tell_text(psk_run *run, psk_code code, const char *text)
{
    run->worst = psk_worse_code(run->worst, code);
    if (run->listener.message)
        run->listener.message(run->listener.context, code, text);
}

psk_code psk_start_run(const char *const *paths, size_t count, const psk_options *options,
                       const psk_listener *listener, void (*work)(psk_run *run, void *context),
                       void *context)
{
    psk_arena arena = { 0 };
    request r = { .run = { .arena = &arena,
                           .options = options ? *options : psk_default_options(NULL) },
                  .paths = paths,
                  .count = count,
                  .work = work,
                  .context = context };

    r.run.options.arena = &arena;
    if (listener)
        r.run.listener = *listener;
    r.run.options.listener = &r.run.listener;
    if (!psk_enter(&arena, start, &r))
        tell_text(&r.run, PSK_OUT_OF_MEMORY, PSK_NO_MEMORY);
    psk_arena_free(&arena);
    return r.run.worst;
}

void psk_tell(psk_run *run, psk_code code, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);

    const char *text = psk_vsprintf(run->scratch, format, arguments);

    va_end(arguments);
    tell_text(run, code, text);
    psk_arena_reset(run->scratch);
}

void psk_tell_finding(psk_run *run, const psk_diagnostic *finding)
{
    psk_edit edit;
    psk_finding shown = psk_public_finding(finding, &edit);

    if (finding->severity == PSK_ERROR)
        run->worst = psk_worse_code(run->worst, PSK_HAS_ERRORS);
    if (run->listener.finding)
        run->listener.finding(run->listener.context, &shown);
}

void psk_tell_log(psk_run *run, const psk_log *log)
{
    PSK_EACH (entry, log->entries) {
        if (entry->finding)
            psk_tell_finding(run, entry->finding);
        else
            tell_text(run, entry->code, entry->text);
    }
    run->worst = psk_worse_code(run->worst, log->worst);
}

void psk_tell_new_findings(psk_run *run, psk_diagnostics findings, psk_map *told)
{
    PSK_EACH (item, findings) {
        const psk_diagnostic *finding = *item;
        const char *key =
            psk_sprintf(run->arena, "%s:%zu:%zu:%s", finding->path, finding->start.line,
                        finding->start.column, finding->gist ? finding->gist : finding->message);

        if (psk_map_add(run->arena, told, key))
            psk_tell_finding(run, finding);
    }
}

void psk_tell_new_problem(psk_run *run, psk_problem problem, psk_map *told)
{
    if (psk_map_add(run->arena, told, psk_strdup(run->arena, problem.text)))
        psk_tell(run, problem.code, "%s", problem.text);
}
