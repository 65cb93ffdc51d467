/* psview: draws particle effects without their engines. */
#include "psview/psview.h"

#include "core/path.h"
#include "formats/gamecrom/gamecrom.h"

enum { MOST_SIDE_BY_SIDE = 8, MOST_SUBJECTS = 2000 };

typedef struct {
    cli_reader reader;
    cli_plan plan;
    psview_order order;
} psview_run;

/* The effects are drawn after their files are gone, so they are read again into a lasting arena. */
static void collect(cli_reader *reader, const psk_batch *batch, psk_input *const *inputs,
                    size_t count)
{
    psview_run *run = (psview_run *)reader;
    psk_arena *arena = reader->c->arena;
    psk_worker worker = { arena, arena };

    for (size_t i = 0; i < count && run->order.subjects.count <= MOST_SUBJECTS; i++) {
        psk_examined file = psk_examine_to_keep(batch->project, inputs[i], &worker);

        run->order.is_sheet = run->order.is_sheet || !inputs[i]->named;
        for (size_t n = 0; n < file.effects.count && file.errors.count == 0; n++) {
            const psk_effect *effect = file.effects.items[n];
            const char *label = psk_sprintf(arena, "%s%s%s", file.shown, effect->name ? "#" : "",
                                            effect->name ? effect->name : "");

            PSK_PUSH(
                arena, run->order.subjects,
                (psview_subject){ .label = label,
                                  .named = file.shown,
                                  .played = psk_play(arena, effect, reader->c->options.scale) });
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
        for (size_t i = placed; i < run->order.subjects.count && !run->order.is_sheet; i++) {
            psview_subject subject = run->order.subjects.items[i];

            if (psk_equal(subject.named, *path)) {
                memmove(&run->order.subjects.items[placed + 1], &run->order.subjects.items[placed],
                        (i - placed) * sizeof subject);
                run->order.subjects.items[placed++] = subject;
            }
        }
    }
}

static void draw(psview_run *run)
{
    run->order.is_sheet = run->order.is_sheet || run->order.subjects.count > MOST_SIDE_BY_SIDE;
    put_in_order(run);
    psview_make_picture(run->reader.c, &run->order);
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
        .plan.arena = c->arena,
        .order = { .settings = settings, .stage = PSK_NEW(c->arena, psview_stage) }
    };
    const char *output = settings->output ? settings->output : "";

    run.order.is_loop = psk_ends_with_any_case(output, ".gif");
    if (!run.order.is_loop && !psk_ends_with_any_case(output, ".png"))
        cli_usage_error(c, "say where the picture goes, with -o FILE.png or -o FILE.gif");
    run.order.seed = settings->seed ? (uint64_t)cli_number(c, "seed", settings->seed, 0, 1e15) : 1;
    if (settings->duration)
        run.order.duration = cli_number(c, "duration", settings->duration, 0.01, 1e6);
    run.order.stage->pixels_per_unit = c->options.scale.pixels_per_unit;
    choose_background(c, run.order.stage, settings->background ? settings->background : "#363c47");
    if (run.order.is_loop && run.order.stage->opacity < 1)
        cli_usage_error(c,
                        "--background %s: a GIF cannot be partly transparent, as particles are; "
                        "write a PNG, or give a solid colour",
                        settings->background);
    run.order.output = psk_real_path(c->arena, output);
    psview_make_stand_ins(run.order.stage);
    /* A texture that the engine would refuse can often still be drawn. */
    c->options.skip_assets = true;
    cli_read_all(&run.reader);
    if (cli_plan_look(&run.plan, run.order.output).read_as)
        cli_fail(c,
                 "%s is a file that this run reads, such as a texture, and will not be "
                 "overwritten; give another -o",
                 output);
    else if (run.order.subjects.count > MOST_SUBJECTS)
        cli_fail(c, "the number of effects is past the limit of %d for one picture", MOST_SUBJECTS);
    else if (run.order.subjects.count > 0)
        draw(&run);
}

int main(int argc, char **argv)
{
    psview_settings settings = { 0 };

    return cli_main(&psview_tool, argc, argv, &settings, work);
}
