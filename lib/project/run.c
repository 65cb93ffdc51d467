#include "project/run.h"

#include "fs/enter.h"
#include "fs/exact.h"
#include "fs/path.h"

#include <stdlib.h>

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
    psk_init_guarded(&run->barred.guarded, run->arena);
    run->options.barred = &run->barred;
    for (size_t i = 0; i < r->count; i++) {
        if (r->paths && r->paths[i])
            PSK_PUSH(run->arena, run->paths, r->paths[i]);
        else
            psk_tell(run, PSK_BAD_REQUEST, "NULL: it is no path");
    }
    r->work(run, r->context);
    psk_advise_root(run);
}

static void tell_text(psk_run *run, psk_code code, const char *text)
{
    run->worst = psk_worse_code(run->worst, code);
    /* A remark, such as that a picture does without a texture, has no code to go by. */
    if (code == PSK_OUTSIDE_ROOT || strstr(text, psk_file_error(PSK_OUTSIDE)))
        run->has_told_of_boundary = true;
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
    if (finding->barred) {
        psk_note_in_barred(&run->barred, &run->barred.files, run->arena, finding->barred);
        run->has_told_of_boundary = true;
    }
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

static const char *home_folder(psk_arena *arena, const psk_fs *fs)
{
    const char *home = getenv("HOME");

    if (!home || !*home)
        home = getenv("USERPROFILE");
    return home && *home && !fs->files ? psk_real_path(arena, fs, home) : NULL;
}

/* As the user would type it: relative if the run's paths are, and quoted if a shell needs that. */
static const char *as_argument(const psk_run *run, const psk_fs *fs, const char *folder)
{
    psk_arena *arena = run->arena;
    bool is_relative = true;

    PSK_EACH (path, run->paths)
        is_relative = is_relative && !psk_is_absolute(*path);
    if (is_relative)
        folder = psk_relative(arena, psk_real_path(arena, fs, "."), folder);
    if (strpbrk(folder, "\"$`\\!"))
        return psk_concat(arena, "'", psk_replace(arena, folder, "'", "'\\''"), "'");
    if (strpbrk(folder, " '&;|<>()[]{}*?#~"))
        return psk_concat(arena, "\"", folder, "\"");
    return *folder ? folder : ".";
}

void psk_advise_root(psk_run *run)
{
    psk_fs fs = psk_fs_of(&run->options);

    if (!run->has_told_of_boundary)
        return;
    run->has_told_of_boundary = false;

    fs.folders =
        psk_copy(run->arena, &(psk_folder_cache){ .arena = run->arena }, sizeof(psk_folder_cache));

    psk_root_advice advice =
        psk_root_to_allow(run->arena, &fs, &run->barred, home_folder(run->arena, &fs));

    if (advice.root)
        psk_tell(
            run, PSK_OK, "To allow the files that lie outside%s, if you trust them, give --root %s",
            advice.has_hidden ? " and are not hidden" : "", as_argument(run, &fs, advice.root));
    else if (advice.is_too_wide || advice.has_hidden)
        psk_tell(run, PSK_OK,
                 "No safe --root allows the files that %s; copy those that you trust to the "
                 "effects that use them.",
                 advice.is_too_wide ? "lie outside" : "are hidden");
}
