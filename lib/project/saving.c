/* Writing what was planned, and never over a different file unless asked to. */
#include "project/output_plan.h"

#include "fs/listing.h"
#include "fs/path.h"
#include "fs/save.h"

typedef enum { SIDE_FILES = 1, MAIN_FILES = 2 } choice;

typedef struct {
    psk_output_plan *out;
    const psk_team *team;
    psk_file_sets sets;
    PSK_LIST(psk_planned_file *) queue;
} saving;

static void judge_one(void *context, size_t index, psk_worker *worker)
{
    const saving *s = context;
    psk_planned_file *file = s->queue.items[index];
    bool force = s->out->force;

    if (!file->exists || psk_type_at(&psk_disk, file->path) != PSK_ENTRY_FILE)
        return;
    if (!psk_holds_payload(worker->scratch, &s->out->inputs, file->path, &file->payload))
        file->standing = force ? PSK_WRITABLE : PSK_DIFFERS;
    /* A link may lead to another output, which --force is about to change. */
    else if (!force || psk_equal(psk_real_path(worker->scratch, &psk_disk, file->path), file->path))
        file->standing = PSK_SAME_ALREADY;
}

static void write_one(void *context, size_t index, psk_worker *worker)
{
    const saving *s = context;
    psk_planned_file *file = s->queue.items[index];
    psk_content content;

    file->error = psk_fetch_payload(worker->scratch, &s->out->inputs, &file->payload, &content);
    if (!file->error)
        file->error = psk_write_file(file->path, content.bytes, content.size);
}

static void fail_if_barred(const psk_output_plan *out, psk_file_set *set)
{
    for (size_t i = 0; i < set->files.count && !set->failure; i++) {
        const psk_planned_file *file = set->files.items[i];

        if (file->standing != PSK_DIFFERS && !file->error)
            continue;

        const char *shown = psk_shown_output(out->plan.arena, out, file->path);

        set->failure = file->error ? PSK_CANNOT_WRITE : PSK_IN_THE_WAY;
        if (file->error)
            psk_tell(out->run, set->failure, "cannot write %s: %s", shown,
                     psk_file_error(file->error));
        else
            psk_tell(out->run, set->failure,
                     "%s already exists and is different; --force overwrites it", shown);
    }
}

static void enqueue(saving *s, const psk_file_set *set, unsigned which)
{
    for (size_t i = 0; i < set->files.count && !set->failure; i++) {
        psk_planned_file *file = set->files.items[i];
        choice sort = i + 1 == set->files.count ? MAIN_FILES : SIDE_FILES;

        if ((which & sort) && file->standing == PSK_WRITABLE && !file->is_queued) {
            file->is_queued = true;
            PSK_PUSH(s->out->plan.arena, s->queue, file);
        }
    }
}

/* Does `task` once for each of those files, and fails each set that meets a bar. */
static void go_through(saving *s, unsigned which, psk_task *task)
{
    s->queue.count = 0;
    PSK_EACH (set, s->sets)
        enqueue(s, *set, which);
    psk_team_run(s->team, s->queue.count, task, s);
    PSK_EACH (file, s->queue)
        (*file)->is_queued = false;
    PSK_EACH (set, s->sets)
        fail_if_barred(s->out, *set);
}

/* Main files come last, so that none ever refers to a file that is not yet there. */
void psk_save_sets(psk_output_plan *out, const psk_team *team, psk_file_sets sets)
{
    saving s = { .out = out, .team = team, .sets = sets };

    go_through(&s, SIDE_FILES | MAIN_FILES, judge_one);
    go_through(&s, SIDE_FILES, write_one);
    go_through(&s, MAIN_FILES, write_one);
}

/* Whether `path` is NAME.SOMETHING.EXTENSION, and this run has written NAME.EXTENSION. */
static bool belongs_to_output(const psk_output_plan *out, const char *path)
{
    psk_arena *arena = out->plan.arena;
    const char *stem = psk_without_extension(arena, path);

    for (const char *dot = psk_name_of(stem); (dot = strchr(dot, '.')); dot++) {
        const char *main =
            psk_sprintf(arena, "%.*s%s", (int)(dot - stem), stem, out->target->extension);

        if (psk_map_get(&out->plan.claims, main))
            return true;
    }
    return false;
}

void psk_tell_stale_files(psk_output_plan *out, const char *folder)
{
    psk_arena *arena = out->plan.arena;
    psk_listing listing = { 0 };

    psk_add_listing(arena, &psk_disk, &(psk_map){ 0 }, folder, &listing);
    PSK_EACH (entry, listing.entries) {
        const char *path = psk_join(arena, folder, entry->name);

        if (psk_ends_with(path, out->target->extension) && !psk_map_get(&out->plan.claims, path) &&
            belongs_to_output(out, path) && !psk_plan_look(&out->plan, path).read_as)
            psk_tell(
                out->run, PSK_OK,
                "warning: %s seems to be left from an earlier run, since this one did not write it",
                psk_shown_output(arena, out, path));
    }
}
