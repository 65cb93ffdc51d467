#include "project/reader.h"

#include "assets/g3d.h"
#include "assets/model_file.h"
#include "fs/path.h"
#include "project/survey.h"

#include <stdatomic.h>

typedef struct {
    psk_result result;
    const char *key; /* of a use that another named referrer may give too, or NULL */
} turn;

typedef struct {
    PSK_LIST(turn) turns;
    psk_strings reads;
    const psk_diagnostic *about_mod; /* or NULL */
} finished;

typedef struct {
    psk_reader *reader;
    PSK_LIST(psk_input *) inputs;
    psk_item *items;

    atomic_bool is_kept;
} batch_work;

/* For a path that loading does not follow to its end, but that checking may have opened. */
static void list_path(psk_arena *arena, const psk_effect *effect, const char *path,
                      psk_strings *reads)
{
    if (path && *path)
        PSK_PUSH(arena, *reads, psk_join(arena, effect->base, psk_replace(arena, path, "\\", "/")));
}

static void add_model(psk_arena *arena, const psk_fs *fs, const char *file, psk_strings *reads)
{
    psk_arena *scratch = psk_subarena(arena);
    psk_strings names = psk_list_model_textures(scratch, fs, file);

    PSK_PUSH(arena, *reads, file);
    PSK_EACH (name, names) {
        const char *found = psk_find_g3d_texture(scratch, fs, file, *name);

        if (found)
            PSK_PUSH(arena, *reads, psk_strdup(arena, found));
    }
    psk_arena_free(scratch);
}

static void list_reads(psk_arena *arena, const psk_fs *fs, const psk_effect *effect,
                       psk_strings *reads)
{
    PSK_PUSH(arena, *reads, effect->document->path);
    PSK_EACH (texture, effect->textures)
        if (texture->file)
            PSK_PUSH(arena, *reads, texture->file);
    if (effect->model_file)
        add_model(arena, fs, effect->model_file, reads);
    PSK_EACH (extra, effect->extras) {
        if (extra->value->type != PSK_TYPE_PATH)
            continue;
        list_path(arena, effect, extra->value->text, reads);
        /* The extra may stand in its place. */
        list_path(arena, effect, psk_path(effect, PSK_TEXTURE), reads);
    }
    PSK_EACH (child, effect->children) {
        if (child->merged)
            list_reads(arena, fs, child->merged, reads);
        else
            list_path(arena, effect, child->path, reads);
    }
    PSK_EACH (file, effect->splash_files)
        PSK_PUSH(arena, *reads, *file);
    if (effect->on_arrival)
        list_reads(arena, fs, effect->on_arrival, reads);
}

static psk_strings keep_reads(const psk_fs *fs, const psk_input *input, const psk_examined *file,
                              psk_worker *worker)
{
    psk_strings all = { 0 };
    psk_map seen = { 0 };
    size_t count = 0;

    PSK_PUSH(worker->scratch, all, input->path);
    if (input->argument->is_stdin)
        PSK_PUSH(worker->scratch, all, PSK_STANDARD_INPUT_PATH);
    PSK_EACH (part, file->parts) {
        PSK_PUSH(worker->scratch, all, part->path);
        PSK_EACH (effect, part->effects)
            list_reads(worker->scratch, fs, *effect, &all);
    }
    PSK_EACH (path, all)
        if (psk_map_add(worker->scratch, &seen, *path))
            all.items[count++] = psk_strdup(worker->kept, *path);
    return (psk_strings){ psk_copy(worker->kept, all.items, count * sizeof *all.items), count,
                          count };
}

/* A mistake that breaks several uses is in `told` after the first. */
static void tell_findings(psk_arena *arena, psk_diagnostics findings, psk_map *told,
                          psk_result *result)
{

    PSK_EACH (item, findings) {
        const psk_diagnostic *finding = *item;
        const char *key = psk_sprintf(arena, "%s:%zu:%zu:%s", finding->path, finding->start.line,
                                      finding->start.column, finding->message);

        if (psk_map_add(arena, told, key))
            psk_log_finding(&result->log, finding);
    }
}

static void tell_of_uses(const psk_reader *reader, const psk_examined *file, psk_result *result)
{
    enum { MOST_NAMED = 3 };
    size_t count = file->parts.count - 1;
    psk_text names = { .arena = result->log.arena };
    const char *how = "overrides, other textures or another kind";

    PSK_EACH (part, file->parts)
        if (part->has_other_splash)
            how = "another splash, overrides, other textures or another kind";
    for (size_t i = 0; i < count && i < MOST_NAMED; i++)
        psk_putf(&names, "%s%s", i > 0 ? ", " : "", file->parts.items[i + 1].name);
    psk_remark(&result->log, PSK_OK,
               "%s: this is the bare file, and it has %zu use%s with %s (%s%s); %s", file->shown,
               count, psk_plural(count), how, psk_string(&names), count > MOST_NAMED ? ", ..." : "",
               reader->bare_only);
}

static bool has_turn(const psk_reader *reader, const psk_input *input, const psk_examined *file,
                     size_t index)
{
    const psk_examined *part = &file->parts.items[index];

    if (!file->is_referrer)
        return index == 0 || !reader->bare_only || !input->named;
    if (index == 0)
        return part->errors.count + part->warnings.count + part->unreadable.count > 0;

    /* An effect file that is an input itself gives all its uses. */
    const psk_input *own = psk_map_get(&input->group->by_path, part->path);

    return !own || !psk_is_wanted(own) || !input->outcome || !input->outcome->is_loaded;
}

static turn take_turn(batch_work *w, const psk_input *input, const psk_examined *file, size_t index,
                      psk_map *told, psk_worker *worker)
{
    psk_reader *reader = w->reader;
    psk_examined part = file->parts.items[index];
    psk_result result = { .log.arena = worker->kept };

    part.parts = file->parts;
    result.part = index;
    tell_findings(worker->scratch, part.warnings, told, &result);
    tell_findings(worker->scratch, part.errors, told, &result);
    PSK_EACH (message, part.unreadable)
        psk_remark(&result.log, message->code, "%s", message->text);
    result.log.is_lenient = part.is_unused = file->is_unused;
    reader->work(reader, input, &part, worker, &result);
    if (reader->bare_only && input->named && !file->is_referrer && file->parts.count > 1)
        tell_of_uses(reader, file, &result);
    if (result.keeps_input || result.keeps_batch)
        w->is_kept = true;
    return (turn){ .result = result,
                   .key = file->is_referrer ? psk_strdup(worker->kept, part.key) : NULL };
}

static void work_on_one(void *context, size_t index, psk_worker *worker)
{
    batch_work *w = context;
    psk_reader *reader = w->reader;
    const psk_input *input = w->inputs.items[index];
    psk_examined file = psk_examine(reader->project, input, worker);
    finished *done = PSK_NEW(worker->kept, finished);
    psk_map told = { 0 };

    if (reader->plan)
        done->reads = keep_reads(&reader->project->fs, input, &file, worker);
    done->turns.items = PSK_ARRAY(worker->kept, turn, file.parts.count);
    for (size_t i = 0; i < file.parts.count; i++)
        if (has_turn(reader, input, &file, i))
            done->turns.items[done->turns.count++] = take_turn(w, input, &file, i, &told, worker);
    w->items[index] = (psk_item){ .path = psk_strdup(worker->kept, file.shown), .payload = done };
    PSK_EACH (each, done->turns) {
        if (each->result.keeps_input) {
            worker->scratch = psk_subarena(worker->kept);
            break;
        }
    }
    psk_count_progress(&reader->run->options);
}

/* A unit, or a file such as a faction's, which is read to see what the mod is. */
static bool describes_mod(const psk_input *input)
{
    const psk_format *format = psk_source_format_of_path(input->path);

    if (input->role == PSK_OTHER_FILE)
        return format && format->layout && format->layout == input->group->mod.layout;
    return input->role == PSK_REFERRING_FILE;
}

/* The files that show how the effects are used, and the configuration. */
static void note_surroundings(const psk_reader *reader, psk_input *const *inputs, size_t count)
{
    psk_plan *plan = reader->plan;
    const char *given = reader->run->options.config_path;
    const psk_config *last = NULL;

    if (given)
        psk_plan_read(plan, psk_real_path(plan->arena, &reader->project->fs, given));
    for (size_t i = 0; i < count; i++) {
        const psk_config *config = inputs[i]->config;

        if (describes_mod(inputs[i]))
            psk_plan_read(plan, psk_strdup(plan->arena, inputs[i]->path));
        for (const psk_config *each = config == last ? NULL : config; each; each = each->outer)
            psk_plan_read(plan, psk_join(plan->arena, each->folder, PSK_CONFIG_NAME));
        last = config;
    }
}

/* The batch's arena is emptied when its turn is over, so what it holds moves to one that lasts. */
static void keep_batch(const psk_batch *batch)
{
    psk_arena *heir = psk_subarena(batch->arena->parent);
    psk_arena empty = *heir;

    *heir = *batch->arena;
    *batch->arena = empty;
}

/* What is wrong with the units and the links of a folder, which are no inputs of the tool's. */
static void add_mod_findings(const psk_batch *batch, psk_items *items)
{
    for (size_t i = 0; i < batch->count; i++) {
        PSK_EACH (finding, batch->groups[i]->findings) {
            finished *done = PSK_NEW(batch->arena, finished);

            done->about_mod = *finding;
            PSK_PUSH(batch->arena, *items, (psk_item){ .path = (*finding)->path, .payload = done });
        }
    }
}

static void process(void *context, psk_batch *batch, psk_items *items)
{
    psk_reader *reader = context;
    batch_work w = { .reader = reader };
    psk_team team =
        reader->plan ? reader->team : psk_team_new(batch->arena, reader->run->options.jobs);
    size_t count;
    psk_input **inputs = psk_inputs_of(batch, batch->arena, &count);

    reader->project = batch->project;
    for (size_t i = 0; i < count; i++)
        if (psk_is_wanted(inputs[i]))
            PSK_PUSH(batch->arena, w.inputs, inputs[i]);
    reader->files += w.inputs.count;
    w.items = PSK_ARRAY(batch->arena, psk_item, w.inputs.count);
    if (reader->plan)
        note_surroundings(reader, inputs, count);
    if (reader->prepare)
        reader->prepare(reader, batch, w.inputs.items, w.inputs.count);
    psk_team_run(&team, w.inputs.count, work_on_one, &w);
    *items = (psk_items){ w.items, w.inputs.count, w.inputs.count };
    add_mod_findings(batch, items);
    if (w.is_kept)
        keep_batch(batch);
}

static void emit(void *context, const void *payload)
{
    psk_reader *reader = context;
    const finished *done = payload;

    if (done->about_mod)
        psk_tell_finding(reader->run, done->about_mod);
    PSK_EACH (path, done->reads)
        psk_plan_read(reader->plan, *path);
    PSK_EACH (each, done->turns) {
        psk_arena *arena = reader->run->arena;

        if (each->key && !psk_map_add(arena, &reader->given, psk_strdup(arena, each->key)))
            continue;
        if (reader->take)
            reader->take(reader, &each->result);
        psk_tell_log(reader->run, &each->result.log);
    }
}

static void fail(void *context, psk_problem problem)
{
    psk_tell(((psk_reader *)context)->run, problem.code, "%s", problem.text);
}

void psk_read_all(psk_reader *reader)
{
    psk_run *run = reader->run;

    if (run->paths.count == 0) {
        psk_tell(run, PSK_BAD_REQUEST, "name a file, a folder, or - for standard input");
        return;
    }
    if (reader->plan)
        reader->team = psk_team_new(run->arena, run->options.jobs);
    psk_drive(psk_find_project(run->arena, &run->options, run->paths, false),
              &(psk_driver){ process, emit, fail, reader });
    if (reader->files == 0 && run->worst == PSK_OK)
        psk_tell(run, PSK_NOTHING_FOUND, "found no particle effects");
}
