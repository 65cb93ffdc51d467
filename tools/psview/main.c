/* psview: draws particle effects without their engines. */
#include "psview/psview.h"

#include "core/limits.h"
#include "core/number.h"
#include "core/path.h"
#include "formats/gamecrom/gamecrom.h"
#include "platform/save.h"

#include <math.h>

enum {
    MOMENTS = 6,
    MOST_SIDE_BY_SIDE = 8,
    MOST_SUBJECTS = 2000,
    FRAMES_A_SECOND = 20,
    MOST_FRAMES = 80,
    MOST_PIXELS = 64 * 1024 * 1024, /* in all the frames */
};

typedef struct {
    cli_reader reader;
    const psview_settings *settings;
    const char *output; /* absolute */
    cli_plan plan;
    psview_stage *stage;
    PSK_LIST(psview_subject) subjects;
    bool is_loop, is_sheet;
    uint64_t seed;
    size_t columns, rows;
    image *frames;
    size_t frame_count;
    atomic_bool thinned;
} psview_run;

/* The effects are drawn after their files are gone, so they are read again into a lasting arena. */
static void collect(cli_reader *reader, const psk_batch *batch, psk_input *const *inputs,
                    size_t count)
{
    psview_run *run = (psview_run *)reader;
    psk_arena *arena = reader->c->arena;
    psk_worker worker = { arena, arena };

    for (size_t i = 0; i < count && run->subjects.count <= MOST_SUBJECTS; i++) {
        psk_examined file = psk_examine_to_keep(batch->project, inputs[i], &worker);

        run->is_sheet = run->is_sheet || !inputs[i]->named;
        for (size_t n = 0; n < file.effects.count && file.errors.count == 0; n++) {
            const psk_effect *effect = file.effects.items[n];
            const char *label = psk_sprintf(arena, "%s%s%s", file.shown, effect->name ? "#" : "",
                                            effect->name ? effect->name : "");

            PSK_PUSH(arena, run->subjects,
                     (psview_subject){ label, psk_play(arena, effect, reader->c->options.scale) });
        }
    }
}

static void tell_if_broken(cli_reader *reader, const psk_input *input, const psk_examined *file,
                           psk_worker *worker, cli_result *result)
{
    (void)reader, (void)input, (void)worker;
    if (file->errors.count > 0)
        cli_remark(result, CLI_HAS_ERRORS, "%s: not drawn, since it has errors", file->shown);
}

/* Named files stand in the order in which they were named. */
static void put_in_order(psview_run *run)
{
    size_t placed = 0;

    PSK_EACH (path, run->reader.c->paths) {
        for (size_t i = placed; i < run->subjects.count && !run->is_sheet; i++) {
            psview_subject subject = run->subjects.items[i];

            if (psk_equal(subject.played->document->shown_path, *path)) {
                memmove(&run->subjects.items[placed + 1], &run->subjects.items[placed],
                        (i - placed) * sizeof subject);
                run->subjects.items[placed++] = subject;
            }
        }
    }
}

/* A loop of endless effects starts once they are full, so that it has no seam of emptiness. */
static void choose_span(const psview_run *run, psview_subject *subjects, size_t count)
{
    const char *duration = run->settings->duration;
    double seconds = 0;
    bool endless = true;

    for (size_t i = 0; i < count; i++) {
        seconds = fmax(seconds, psk_natural_span(subjects[i].played));
        endless = endless && psk_timing_of(subjects[i].played).endless;
    }
    for (size_t i = 0; i < count; i++) {
        subjects[i].start = endless && run->is_loop && !duration ? seconds / 2 : 0;
        subjects[i].seconds = duration ? cli_number(run->reader.c, "duration", duration, 0.01, 1e6)
                              : subjects[i].start > 0
                                  ? psk_clamp(seconds / 2, 2, (double)MOST_FRAMES / FRAMES_A_SECOND)
                                  : seconds;
    }
}

static void simulate_one(void *context, size_t index, psk_worker *worker)
{
    psview_run *run = context;
    psview_subject *subject = &run->subjects.items[index];
    size_t budget = 20 * (size_t)PSK_MAX_PARTICLES / run->subjects.count;

    subject->simulation = psk_simulate_within(worker->kept, subject->played,
                                              subject->start + subject->seconds, run->seed, budget);
    subject->across = psk_acts(subject->played, PSK_TRAJECTORY) ? 2 : 0;
    if (run->is_sheet)
        psview_frame(subject, 1, run->stage);
    if (run->is_sheet && !run->is_loop) {
        subject->start = subject->fullest;
        subject->seconds = 0;
        psview_frame(subject, 1, run->stage);
    }
}

static void draw_one(void *context, size_t index, psk_worker *worker)
{
    psview_run *run = context;
    size_t cell = index % (run->columns * run->rows);
    size_t frame = index / (run->columns * run->rows);
    bool is_strip = !run->is_loop && !run->is_sheet;
    size_t which = is_strip ? cell / MOMENTS : cell;
    size_t x = cell % run->columns * run->stage->width;
    size_t y = cell / run->columns * run->stage->height;
    const psview_subject *subject =
        which < run->subjects.count ? &run->subjects.items[which] : NULL;
    double share = is_strip ? ((double)(cell % MOMENTS) + 0.5) / MOMENTS
                            : (double)frame / (double)run->frame_count;
    double time = subject ? subject->start + subject->seconds * share : 0;

    if (!psview_draw(worker->scratch, run->stage, subject, time, &run->frames[frame], x, y))
        run->thinned = true;
    if (subject)
        psview_label(run->stage, subject, time, !is_strip || cell % MOMENTS == 0,
                     &run->frames[frame], x, y);
}

static void lay_out(psview_run *run)
{
    cli *c = run->reader.c;
    const char *size = run->settings->size ? run->settings->size
                       : run->is_sheet     ? "160"
                       : run->is_loop      ? "320"
                                           : "200";
    const char *by = strchr(size, 'x');
    size_t count = run->subjects.count;

    run->stage->width = (size_t)cli_number(
        c, "size", psk_strndup(c->arena, size, strcspn(size, "x")), 16, IMAGE_MOST_SIDE);
    run->stage->height =
        by ? (size_t)cli_number(c, "size", by + 1, 16, IMAGE_MOST_SIDE) : run->stage->width;
    run->columns = run->is_sheet  ? (size_t)ceil(sqrt((double)count))
                   : run->is_loop ? count
                                  : MOMENTS;
    run->rows = run->is_sheet || run->is_loop ? (count + run->columns - 1) / run->columns : count;

    size_t pixels = run->columns * run->rows * run->stage->width * run->stage->height;
    double wanted = psk_clamp(round(run->subjects.items->seconds * FRAMES_A_SECOND),
                              FRAMES_A_SECOND, MOST_FRAMES);

    if (pixels > MOST_PIXELS / (run->is_loop ? 2 : 1))
        cli_usage_error(c,
                        "the picture would be past the limit of %d million pixels; give a smaller "
                        "--size or fewer effects",
                        MOST_PIXELS >> 20);
    run->frame_count =
        run->is_loop ? (size_t)fmin(wanted, floor((double)MOST_PIXELS / (double)pixels)) : 1;
    run->frames = PSK_ARRAY(c->arena, image, run->frame_count);
    for (size_t i = 0; i < run->frame_count; i++)
        run->frames[i] =
            image_new(c->arena, run->columns * run->stage->width, run->rows * run->stage->height);
}

static void save(const psview_run *run)
{
    cli *c = run->reader.c;
    /* Real time, unless that is too fast to see or too slow to watch. */
    int centiseconds =
        (int)psk_clamp(round(100 * run->subjects.items->seconds / (double)run->frame_count), 4, 50);
    psk_content file;
    const char *fault =
        run->is_loop
            ? image_encode_gif(c->arena, run->frames, run->frame_count, centiseconds, &file)
            : image_encode_png(c->arena, run->frames, run->stage->opacity < 1, &file);
    int error = fault ? 0 : psk_write_file(run->output, file.bytes, file.size);

    if (fault || error)
        cli_fail(c, "cannot write %s: %s", run->settings->output,
                 fault ? fault : psk_file_error(error));
}

static void draw(psview_run *run)
{
    cli *c = run->reader.c;
    psk_team team = psk_team_new(c->arena, c->options.jobs);
    size_t count = run->subjects.count;

    run->is_sheet = run->is_sheet || count > MOST_SIDE_BY_SIDE;
    put_in_order(run);
    for (size_t i = 0; i < count; i += run->is_sheet ? 1 : count)
        choose_span(run, &run->subjects.items[i], run->is_sheet ? 1 : count);
    lay_out(run);
    PSK_EACH (subject, run->subjects)
        psview_load_textures(c, run->stage, subject->label, subject->played);
    psk_team_run(&team, count, simulate_one, run);
    if (!run->is_sheet)
        psview_frame(run->subjects.items, count, run->stage);
    PSK_EACH (subject, run->subjects)
        if (subject->simulation.thinned)
            cli_say(c,
                    "%s: there are too many particles, so the simulation is capped and each stands "
                    "for several",
                    subject->label);
    psk_team_run(&team, run->frame_count * run->columns * run->rows, draw_one, run);
    if (run->thinned)
        cli_say(
            c,
            "Where very many particles overlap, drawing is capped, and some stand for the rest.");
    save(run);
}

static void choose_background(cli *c, psview_stage *stage, const char *text)
{
    double color[4];

    if (gamecrom_parse_color(text, color) != GAMECROM_COLOR &&
        gamecrom_parse_color(psk_sprintf(c->arena, "#%s", text), color) != GAMECROM_COLOR)
        cli_usage_error(c, "--background %s: it takes a CSS colour, such as white or #203040",
                        text);
    for (size_t i = 0; i < 3; i++)
        stage->background[i] = (float)(color[i] * color[3]);
    stage->opacity = (float)color[3];
}

static void work(cli *c, void *context)
{
    const psview_settings *settings = context;
    psview_run run = {
        .reader = { .c = c, .prepare = collect, .work = tell_if_broken, .plan = &run.plan },
        .settings = settings,
        .plan.arena = c->arena,
        .stage = PSK_NEW(c->arena, psview_stage)
    };
    const char *output = settings->output ? settings->output : "";

    run.is_loop = psk_ends_with_any_case(output, ".gif");
    if (!run.is_loop && !psk_ends_with_any_case(output, ".png"))
        cli_usage_error(c, "say where the picture goes, with -o FILE.png or -o FILE.gif");
    run.seed = settings->seed ? (uint64_t)cli_number(c, "seed", settings->seed, 0, 1e15) : 1;
    run.stage->pixels_per_unit = c->options.scale.pixels_per_unit;
    choose_background(c, run.stage, settings->background ? settings->background : "#363c47");
    if (run.is_loop && run.stage->opacity < 1)
        cli_usage_error(c,
                        "--background %s: a GIF cannot be partly transparent, as particles are; "
                        "write a PNG, or give a solid colour",
                        settings->background);
    run.output = psk_real_path(c->arena, output);
    psview_make_stand_ins(run.stage);
    /* A texture that the engine would refuse can often still be drawn. */
    c->options.skip_assets = true;
    cli_read_all(&run.reader);
    if (cli_plan_look(&run.plan, run.output).read_as)
        cli_fail(c,
                 "%s is a file that this run reads, such as a texture, and will not be "
                 "overwritten; give another -o",
                 output);
    else if (run.subjects.count > MOST_SUBJECTS)
        cli_fail(c, "the number of effects is past the limit of %d for one picture", MOST_SUBJECTS);
    else if (run.subjects.count > 0)
        draw(&run);
}

int main(int argc, char **argv)
{
    psview_settings settings = { 0 };

    return cli_main(&psview_tool, argc, argv, &settings, work);
}
