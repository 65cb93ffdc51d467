/* Draws the effects of some paths to a file, and replaces nothing that it should not. */
#include "api/draw.h"

#include "fs/save.h"
#include "project/reader.h"
#include "syntax/json_reader.h"

enum { MOST_ATLAS_BYTES = 256 * 1024 * 1024, BYTES_TO_THE_MARK = 1024 };

typedef struct {
    psk_reader reader;
    const psk_draw_settings *settings;
    psk_plan plan;
    const char *picture, *atlas; /* absolute */
    atomic_size_t effect_count;  /* that effect files have given */
    PSK_LIST(const psk_examined *) parts;
    render_job job;
} drawing;

static void notice_folders(psk_reader *reader, const psk_batch *batch, psk_input *const *inputs,
                           size_t count)
{
    (void)batch;
    for (size_t i = 0; i < count; i++)
        if (!inputs[i]->named)
            ((drawing *)reader)->job.is_contact_sheet = true;
}

static void keep_part(psk_reader *reader, const psk_input *input, const psk_examined *part,
                      psk_worker *worker, psk_result *result)
{
    drawing *d = (drawing *)reader;

    (void)input;
    if (part->errors.count > 0) {
        psk_remark(&result->log, PSK_OK, "%s: not drawn, since it has errors", part->shown);
        return;
    }
    if (!part->parts.items->is_referrer)
        d->effect_count += part->effects.count;
    /* Past the limit nothing is drawn, so the rest need take no memory. */
    if (d->effect_count > RENDER_MOST_SUBJECTS)
        return;
    result->keeps_input = true;
    result->data = psk_copy(worker->kept, part, sizeof *part);
}

static void take_part(psk_reader *reader, const psk_result *result)
{
    if (result->data)
        PSK_PUSH(reader->run->arena, ((drawing *)reader)->parts, result->data);
}

/* A splash is none if it is drawn with its projectile. */
static bool is_subject(const drawing *d, const psk_examined *part, size_t index)
{
    if (!part->usages[index].plays_on_arrival)
        return true;
    PSK_EACH (other, d->parts)
        PSK_EACH (effect, (*other)->effects)
            if ((*effect)->on_arrival == part->effects.items[index])
                return false;
    return true;
}

/* Named files stand in the order in which they were named. */
static void put_in_order(const drawing *d)
{
    const psk_examined **parts = d->parts.items;
    size_t placed = 0;

    PSK_EACH (path, d->reader.run->paths) {
        for (size_t i = placed; i < d->parts.count; i++) {
            const psk_examined *part = parts[i];

            if (!psk_equal(part->parts.items->shown, *path))
                continue;
            for (size_t later = i; later > placed; later--)
                parts[later] = parts[later - 1];
            parts[placed++] = part;
        }
    }
}

static size_t count_subjects(const drawing *d)
{
    size_t count = 0;

    PSK_EACH (part, d->parts)
        for (size_t i = 0; i < (*part)->effects.count; i++)
            count += is_subject(d, *part, i);
    return count;
}

static void add_subjects(drawing *d, const psk_examined *part, render_assets *assets)
{
    psk_run *run = d->reader.run;

    for (size_t i = 0; i < part->effects.count; i++) {
        render_subject subject = { .label = part->usages[i].label, .assets = assets };

        if (!is_subject(d, part, i))
            continue;
        if (part->referrer && !part->name)
            subject.label = psk_concat(run->arena, subject.label, "#", part->referrer);
        subject.played = psk_play(run->arena, part->effects.items[i], run->options.scale);
        PSK_PUSH(run->arena, d->job.subjects, subject);
    }
}

/* An empty file holds nobody's work, and is what mktemp gives. */
static bool is_own_picture(psk_arena *arena, const char *path)
{
    psk_content old;

    if (psk_type_at(&psk_disk, path) != PSK_ENTRY_FILE)
        return true;
    return psk_read_file(arena, &psk_disk, path, BYTES_TO_THE_MARK, &old) == 0 &&
           (old.size == 0 || psk_is_marked_png(&old) || psk_is_marked_gif(&old));
}

static bool is_own_atlas(psk_arena *arena, const char *path)
{
    psk_content old;

    if (psk_read_file(arena, &psk_disk, path, MOST_ATLAS_BYTES, &old) != 0)
        return false;

    const char *app = psk_json_find_key(old.bytes, old.bytes, "app");

    return old.size == 0 || (app && psk_starts_with(app, "\"psview\""));
}

static bool may_write_picture(drawing *d)
{
    psk_run *run = d->reader.run;
    psk_slot slot = psk_plan_look(&d->plan, d->picture);

    if (slot.fault)
        psk_tell(run, PSK_CANNOT_WRITE, "nothing is drawn, since %s; give another -o", slot.fault);
    else if (slot.read_as)
        psk_tell(run, PSK_IN_THE_WAY,
                 "%s is a file that this run reads, such as a texture, and will not be "
                 "overwritten; give another -o",
                 d->settings->output);
    else if (!d->settings->force && !is_own_picture(run->arena, d->picture))
        psk_tell(run, PSK_IN_THE_WAY,
                 "%s is there already, and psview did not make it; --force overwrites it",
                 d->settings->output);
    else
        return true;
    return false;
}

static bool may_write_atlas(drawing *d)
{
    psk_run *run = d->reader.run;
    psk_slot slot = psk_plan_look(&d->plan, d->atlas);
    const char *fault = NULL;

    if (slot.read_as)
        fault = "is a file that this run reads, and will not be overwritten; give another -o";
    else if (psk_equal(slot.place, psk_plan_look(&d->plan, d->picture).place))
        fault = "is the picture itself, and will not be overwritten; give another -o";
    else if (slot.exists && !d->settings->force && !is_own_atlas(run->arena, d->atlas))
        fault = "psview did not make; --force overwrites it";
    if (fault)
        psk_tell(run, PSK_IN_THE_WAY, "the atlas would go to %s, which %s", d->atlas, fault);
    return !fault;
}

static bool save(psk_run *run, const char *path, const char *shown, psk_content file)
{
    int error = psk_write_file(path, file.bytes, file.size);

    if (error)
        psk_tell(run, PSK_CANNOT_WRITE, "cannot write %s: %s", shown, psk_file_error(error));
    return !error;
}

/* The atlas goes first, since it is small enough to put back if the picture cannot be written. */
static void save_both(const drawing *d, const render_result *result)
{
    psk_run *run = d->reader.run;
    psk_content old;
    bool had_one = psk_read_file(run->arena, &psk_disk, d->atlas, MOST_ATLAS_BYTES, &old) == 0;

    if (!save(run, d->atlas, d->atlas, result->atlas) ||
        save(run, d->picture, d->settings->output, result->picture))
        return;

    int error = had_one ? psk_write_file(d->atlas, old.bytes, old.size) : psk_remove_file(d->atlas);

    if (error)
        psk_tell(run, PSK_CANNOT_WRITE, "cannot take back %s, which does not fit its picture: %s",
                 d->atlas, psk_file_error(error));
}

static void draw_and_save(drawing *d)
{
    psk_run *run = d->reader.run;
    render_assets *assets = PSK_NEW(run->arena, render_assets);

    assets->fs = &d->reader.project->fs;
    if (!d->job.is_contact_sheet && count_subjects(d) <= RENDER_MOST_SIDE_BY_SIDE)
        put_in_order(d);
    PSK_EACH (part, d->parts)
        add_subjects(d, *part, assets);

    render_result result = psk_finish_drawing(run, &d->job);

    if (result.atlas.bytes)
        save_both(d, &result);
    else if (result.picture.bytes)
        save(run, d->picture, d->settings->output, result.picture);
}

static void draw_paths(psk_run *run, void *context)
{
    drawing d = { .reader = { .run = run,
                              .prepare = notice_folders,
                              .work = keep_part,
                              .take = take_part,
                              .plan = &d.plan },
                  .settings = context,
                  .plan.arena = run->arena };

    if (!psk_start_drawing(run, d.settings, &d.job))
        return;
    d.picture = psk_output_path(run->arena, d.settings->output);
    if (d.settings->sprite_sheet)
        d.atlas = psk_output_path(run->arena, psk_atlas_name(run->arena, d.settings->output));
    /* A texture that the engine would refuse can often still be drawn. */
    run->options.skip_assets = true;
    psk_read_all(&d.reader);
    if (run->paths.count == 0 || !may_write_picture(&d) ||
        !psk_may_draw_so_many(run, d.effect_count))
        return;

    size_t count = count_subjects(&d);

    if (count > 0 && psk_may_draw_so_many(run, count) && (!d.atlas || may_write_atlas(&d)))
        draw_and_save(&d);
}

psk_code psk_draw_paths(const char *const *paths, size_t count, const psk_options *options,
                        const psk_draw_settings *settings, const psk_listener *listener)
{
    psk_draw_settings own = settings ? *settings : (psk_draw_settings){ 0 };

    return psk_start_run(paths, count, options, listener, draw_paths, &own);
}
