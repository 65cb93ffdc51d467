/* Opening a file of any format. */
#include "api/file.h"

#include "diag/limits.h"
#include "fs/boundary.h"
#include "fs/enter.h"
#include "fs/path.h"
#include "project/examine.h"

static void note_fault(void *context, psk_problem problem)
{
    psk_file *file = context;

    if (!file->fault.text)
        file->fault = (psk_problem){ problem.code, psk_strdup(&file->arena, problem.text) };
}

static void note_first_finding(psk_file *file, psk_diagnostics findings)
{
    if (findings.count == 0)
        return;

    const psk_diagnostic *f = findings.items[0];
    psk_code code = PSK_HAS_ERRORS;

    if (f->rule == PSK_RULE_NOT_AN_EFFECT)
        code = PSK_NOTHING_FOUND;
    else if (f->rule == PSK_RULE_OUTSIDE_ROOT)
        code = PSK_OUTSIDE_ROOT;
    else if (f->rule == PSK_RULE_LIMIT)
        code = PSK_PAST_LIMIT;
    note_fault(file,
               (psk_problem){ code, psk_sprintf(&file->arena, "%s:%zu:%zu: %s", f->path,
                                                f->start.line, f->start.column, f->message) });
}

/* Playing marks values for the ledger, so it works on copies that no conversion sees. */
static void play_effects(psk_file *file, const psk_examined *examined)
{
    psk_arena *arena = &file->arena;

    for (size_t i = 0; i < file->effects.count; i++) {
        psk_effect *played = psk_play(arena, file->effects.items[i], file->options.scale);

        /* A file plays what it holds. The splash that its unit adds is only for conversions. */
        if (!examined->is_referrer && !psk_holds_splash(played))
            played->on_arrival = NULL;
        if (!played->name)
            played->name = psk_strdup(arena, psk_name_of(examined->usages[i].label));
        PSK_PUSH(arena, file->played, played);
    }
}

static void read_named(void *context, psk_batch *batch, psk_items *items)
{
    psk_file *file = context;
    /* The parser and what is known of folders go with the batch. */
    psk_worker worker = { .kept = batch->arena, .scratch = &file->arena };
    size_t count;
    psk_input **inputs = psk_inputs_of(batch, batch->arena, &count);

    (void)items;
    for (size_t i = 0; i < count; i++) {
        if (!inputs[i]->named || !psk_is_wanted(inputs[i]))
            continue;

        psk_fs fs = psk_copy_boundary(&file->arena, &batch->project->fs);
        psk_examined examined = psk_examine_to_keep(batch->project, inputs[i], &worker);

        file->fs = psk_copy(&file->arena, &fs, sizeof fs);
        file->effects = examined.effects;
        note_first_finding(file, examined.errors);
        PSK_EACH (message, examined.unreadable)
            note_fault(file, *message);
        /* They tell why a unit gives nothing. */
        if (examined.effects.count == 0)
            note_first_finding(file, examined.warnings);
        if (!file->fault.text)
            play_effects(file, &examined);
    }
}

static void open_file(void *context)
{
    psk_file *file = context;
    const psk_fs fs = psk_fs_of(&file->options);
    psk_arena *search = psk_subarena(&file->arena);

    search->is_snug = false;
    /* A conversion needs it, when the caller may have freed the options. */
    file->options.root = psk_strdup(&file->arena, file->options.root);
    file->options.joining = PSK_JOIN_FIRST;

    if (!file->path)
        note_fault(file, (psk_problem){ PSK_BAD_REQUEST, "no file was given" });
    else if (file->options.given_input || !psk_is_folder(&fs, file->path))
        psk_drive(
            psk_find_project(search, &file->options, (psk_strings){ &file->path, 1, 1 }, false),
            &(psk_driver){ read_named, NULL, note_fault, file });
    psk_arena_free(search);
    if (file->effects.count == 0)
        note_fault(file, (psk_problem){ PSK_NOTHING_FOUND, "it is not a particle effect" });
    file->error = file->fault;
}

typedef struct {
    psk_file *file;
    const char *bytes, *name;
    size_t size;
} memory_source;

static void open_memory(void *context)
{
    const memory_source *source = context;
    psk_file *file = source->file;
    /* One byte past the limit is enough for it to be refused. */
    size_t size = source->size > PSK_MAX_FILE_SIZE ? PSK_MAX_FILE_SIZE + 1 : source->size;
    char *bytes = psk_alloc(&file->arena, size + 1);
    psk_content *content = PSK_NEW(&file->arena, psk_content);

    *content = (psk_content){ .bytes = memcpy(bytes, source->bytes, size), .size = size };
    if (!file->options.files.read)
        file->options.files = *psk_no_files();
    file->path = "-";
    file->options.given_input = content;
    file->options.stdin_name = psk_strdup(&file->arena, source->name);
    open_file(file);
}

static psk_file *new_file(const psk_options *options)
{
    psk_file *file = calloc(1, sizeof *file);

    if (!file)
        return NULL;
    file->arena.is_snug = true;
    file->options = options ? *options : psk_default_options(NULL);
    return file;
}

static psk_file *fill(psk_file *file, void (*work)(void *context), void *context)
{
    if (psk_enter(&file->arena, work, context))
        return file;
    psk_close(file);
    return NULL;
}

psk_file *psk_open(const char *path, const psk_options *options)
{
    psk_file *file = new_file(options);

    if (!file)
        return NULL;
    file->path = path;
    return fill(file, open_file, file);
}

psk_file *psk_open_memory(const void *bytes, size_t size, const char *name,
                          const psk_options *options)
{
    if (!bytes)
        return psk_open(NULL, options);

    memory_source source = {
        .file = new_file(options), .bytes = bytes, .size = size, .name = name && *name ? name : NULL
    };

    return source.file ? fill(source.file, open_memory, &source) : NULL;
}
