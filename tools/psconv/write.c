/* Writing what was planned, and never over a different file unless asked to. */
#include "psconv/psconv.h"

#include "assets/image.h"
#include "diag/limits.h"
#include "fs/file.h"
#include "fs/listing.h"
#include "fs/path.h"
#include "fs/save.h"

typedef struct {
    const psconv_run *run;
    PSK_LIST(psconv_output *) outputs;
} queue;

static int fetch(psk_arena *arena, const psconv_content *content, psk_content *bytes)
{
    *bytes = (psk_content){ .bytes = content->bytes, .size = content->size };
    return content->source
               ? psk_read_file(arena, &psk_disk, content->source, PSK_MAX_IMAGE_SIZE, bytes)
               : 0;
}

bool psconv_holds(psk_arena *arena, const char *path, const psconv_content *content)
{
    psk_content wanted;
    psk_content there;

    return fetch(arena, content, &wanted) == 0 &&
           psk_read_file(arena, &psk_disk, path, wanted.size + 1, &there) == 0 &&
           there.size == wanted.size && memcmp(there.bytes, wanted.bytes, wanted.size) == 0;
}

static void judge_one(void *context, size_t index, psk_worker *worker)
{
    const queue *q = context;
    psconv_output *output = q->outputs.items[index];
    bool force = q->run->settings->force;

    if (!output->exists || psk_type_at(&psk_disk, output->path) != PSK_ENTRY_FILE)
        return;
    if (!psconv_holds(worker->scratch, output->path, &output->content))
        output->standing = force ? PSCONV_WRITABLE : PSCONV_IN_THE_WAY;
    /* A link may lead to another output, which --force is about to change. */
    else if (!force ||
             psk_equal(psk_real_path(worker->scratch, &psk_disk, output->path), output->path))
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

/* Whether `path` is NAME.SOMETHING.EXTENSION, and this run has written NAME.EXTENSION. */
static bool belongs_to_output(psconv_run *run, const char *path)
{
    psk_arena *arena = run->plan.arena;
    const char *extension = run->target->extension;
    const char *stem = psconv_without_extension(arena, path);

    for (const char *dot = psk_name_of(stem); (dot = strchr(dot, '.')); dot++) {
        const char *main =
            psk_concat(arena, psk_strndup(arena, stem, (size_t)(dot - stem)), extension, "");

        if (psk_map_get(&run->plan.claims, main))
            return true;
    }
    return false;
}

static void tell_stale_in(psconv_run *run, const char *folder)
{
    psk_arena *arena = run->plan.arena;
    psk_listing listing = { 0 };

    psk_add_listing(arena, &psk_disk, &(psk_map){ 0 }, folder, &listing);
    PSK_EACH (entry, listing.entries) {
        const char *path = psk_join(arena, folder, entry->name);

        if (!psk_ends_with(path, run->target->extension) || psk_map_get(&run->plan.claims, path) ||
            !belongs_to_output(run, path))
            continue;
        if (!psk_plan_look(&run->plan, path).read_as)
            cli_say(run->reader.c,
                    "psconv: warning: %s seems to be left from an earlier run, since this one did "
                    "not write it",
                    psconv_shown_in(arena, run, path));
    }
}

void psconv_tell_stale_files(psconv_run *run)
{
    psk_arena *arena = run->plan.arena;
    psk_map seen = { 0 };

    PSK_EACH (input, run->inputs) {
        const psconv_output *main = &(*input)->main;

        if (run->to_folder && main->exists &&
            psk_map_add(arena, &seen, psk_folder_of(arena, main->path)))
            tell_stale_in(run, psk_folder_of(arena, main->path));
    }
}
