/* psview: draws particle effects without their engines. */
#include "psview/psview.h"

#include "fs/file.h"
#include "fs/path.h"
#include "syntax/css_color.h"

enum { MOST_SIDE_BY_SIDE = 8, MOST_SUBJECTS = 2000 };

#define GAME_DEGREES 60 /* how far MegaGlest's camera looks down when a game starts */

typedef struct {
    const psk_examined *input, *part;
} taken_part;

typedef struct {
    cli_reader reader;
    psk_plan plan;
    psk_map inputs;      /* psk_examined, by path */
    size_t effect_count; /* that effect files have given */
    PSK_LIST(taken_part) taken;
    psview_order order;
} psview_run;

/* The effects are drawn after their files are gone, so they are read again into a lasting arena. */
static void keep_inputs(cli_reader *reader, const psk_batch *batch, psk_input *const *inputs,
                        size_t count)
{
    psview_run *run = (psview_run *)reader;
    psk_arena *arena = reader->c->arena;
    psk_worker worker = { .kept = arena, .scratch = arena };

    for (size_t i = 0; i < count && run->effect_count <= MOST_SUBJECTS; i++) {
        psk_examined *kept = PSK_NEW(arena, psk_examined);

        *kept = psk_examine_to_keep(batch->project, inputs[i], &worker);
        psk_map_set(arena, &run->inputs, psk_strdup(arena, inputs[i]->path), kept);
        run->order.is_sheet = run->order.is_sheet || !inputs[i]->named;
        if (!kept->is_referrer && kept->errors.count == 0)
            run->effect_count += kept->effects.count;
    }
}

static void find_kept(cli_reader *reader, const psk_input *input, const psk_examined *file,
                      psk_worker *worker, cli_result *result)
{
    (void)worker;
    if (file->errors.count > 0)
        cli_remark(result, CLI_DONE, "%s: not drawn, since it has errors", file->shown);
    else
        result->data = psk_map_get(&((psview_run *)reader)->inputs, input->path);
}

static void take(cli_reader *reader, const cli_result *result)
{
    psview_run *run = (psview_run *)reader;
    const psk_examined *input = result->data;

    if (!input || result->part >= input->parts.count)
        return;

    const psk_examined *part = &input->parts.items[result->part];

    if (part->errors.count == 0)
        PSK_PUSH(reader->c->arena, run->taken, (taken_part){ .input = input, .part = part });
}

static bool is_drawn_on_arrival(const psview_run *run, const psk_effect *splash)
{
    PSK_EACH (taken, run->taken)
        PSK_EACH (effect, taken->part->effects)
            if ((*effect)->on_arrival == splash)
                return true;
    return false;
}

static void list_subjects(psview_run *run)
{
    cli *c = run->reader.c;

    PSK_EACH (taken, run->taken) {
        const psk_examined *part = taken->part;

        for (size_t i = 0; i < part->effects.count; i++) {
            const psk_effect *effect = part->effects.items[i];
            const char *label = part->usages[i].label;

            if (part->usages[i].plays_on_arrival && is_drawn_on_arrival(run, effect))
                continue;
            if (part->user && !part->name)
                label = psk_concat(c->arena, label, "#", part->user);
            PSK_PUSH(c->arena, run->order.subjects,
                     (psview_subject){ .label = label,
                                       .named = taken->input->shown,
                                       .played = psk_play(c->arena, effect, c->options->scale) });
        }
    }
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

static void aim_cameras(cli *c, const psview_order *order)
{
    bool is_given = order->settings->camera != NULL;
    bool has_flat = false;
    bool has_depth = false;

    PSK_EACH (subject, order->subjects) {
        has_flat = has_flat || psview_is_flat(subject->played);
        has_depth = has_depth || psview_has_depth(subject->played);
    }
    PSK_EACH (subject, order->subjects) {
        /* Effects side by side are there to be compared, which takes one view of them all. */
        bool looks_down = order->is_sheet || order->atlas ? psview_has_depth(subject->played)
                                                          : has_depth && !has_flat;

        if (is_given)
            looks_down = !psview_is_flat(subject->played);
        subject->camera = psview_camera_for(subject->played, looks_down ? order->degrees : 0);
    }
    if (is_given && has_flat && order->degrees > 0)
        cli_say(c, "--camera does not turn a flat effect, which its engine always shows face-on.");
}

static void draw(psview_run *run)
{
    run->order.is_sheet = run->order.is_sheet || run->order.subjects.count > MOST_SIDE_BY_SIDE;
    put_in_order(run);
    aim_cameras(run->reader.c, &run->order);
    if (!run->order.atlas)
        psview_make_picture(run->reader.c, &run->order);
    else if (psview_may_write_atlas(run->reader.c, &run->plan, &run->order))
        psview_make_sprites(run->reader.c, &run->order);
}

static void choose_background(cli *c, psview_stage *stage, const char *text)
{
    double color[4];

    if (psk_parse_css_color(text, color) != PSK_CSS_COLOR &&
        psk_parse_css_color(psk_sprintf(c->arena, "#%s", text), color) != PSK_CSS_COLOR)
        cli_usage_error(c, "--background %s: it takes a CSS colour, such as white or #203040",
                        text);
    for (size_t i = 0; i < 3; i++)
        stage->background[i] = (float)(color[i] * color[3]);
    stage->opacity = (float)color[3];
}

/* An empty file holds nobody's work, and is what mktemp gives. */
static bool is_own_picture(psk_arena *arena, const char *path)
{
    enum { ENOUGH = 1024 };
    psk_content old;

    if (psk_type_at(&psk_disk, path) != PSK_ENTRY_FILE)
        return true;
    return psk_read_file(arena, &psk_disk, path, ENOUGH, &old) == 0 &&
           (old.size == 0 || psk_is_marked_png(&old) || psk_is_marked_gif(&old));
}

static void work(cli *c, void *context)
{
    const psview_settings *settings = context;
    psview_run run = { .reader = { .c = c,
                                   .prepare = keep_inputs,
                                   .work = find_kept,
                                   .take = take,
                                   .plan = &run.plan },
                       .plan.arena = c->arena,
                       .order = { .settings = settings,
                                  .stage = PSK_NEW(c->arena, psview_stage) } };
    const char *output = settings->output ? settings->output : "";
    const char *usual_background = settings->sheet ? "transparent" : "#363c47";

    run.order.is_loop = psk_ends_with_any_case(output, ".gif");
    if (!run.order.is_loop && !psk_ends_with_any_case(output, ".png"))
        cli_usage_error(c, "say where the picture goes, with -o FILE.png or -o FILE.gif");
    if (run.order.is_loop && settings->sheet)
        cli_usage_error(c, "--sheet writes a PNG, so give -o FILE.png");
    run.order.seed = settings->seed ? (uint64_t)cli_number(c, "seed", settings->seed, 0, 1e15) : 1;
    if (settings->duration)
        run.order.duration = cli_number(c, "duration", settings->duration, 0.01, 1e6);
    run.order.degrees =
        settings->camera ? cli_number(c, "camera", settings->camera, 0, 90) : GAME_DEGREES;
    choose_background(c, run.order.stage,
                      settings->background ? settings->background : usual_background);
    if (run.order.is_loop && run.order.stage->opacity < 1)
        cli_usage_error(c,
                        "--background %s: a GIF cannot be partly transparent, as particles are; "
                        "write a PNG, or give a solid colour",
                        settings->background);
    run.order.output = psk_output_path(c->arena, output);
    if (settings->sheet)
        run.order.atlas =
            psk_output_path(c->arena, psk_sprintf(c->arena, "%.*s.json",
                                                  (int)(strlen(output) - strlen(".png")), output));
    psview_make_stand_ins(run.order.stage);
    /* A texture that the engine would refuse can often still be drawn. */
    c->options->skip_assets = true;
    cli_read_all(&run.reader);
    run.order.stage->fs = &run.reader.project->fs;
    list_subjects(&run);

    psk_slot slot = psk_plan_look(&run.plan, run.order.output);

    if (slot.fault)
        cli_fail(c, "nothing is drawn, since %s; give another -o", slot.fault);
    else if (slot.read_as)
        cli_fail(c,
                 "%s is a file that this run reads, such as a texture, and will not be "
                 "overwritten; give another -o",
                 output);
    else if (!settings->force && !is_own_picture(c->arena, run.order.output))
        cli_fail(c, "%s is there already, and psview did not make it; --force overwrites it",
                 output);
    else if (run.effect_count > MOST_SUBJECTS || run.order.subjects.count > MOST_SUBJECTS)
        cli_fail(c, "the number of effects is past the limit of %d for one picture", MOST_SUBJECTS);
    else if (run.order.subjects.count > 0)
        draw(&run);
}

int main(int argc, char **argv)
{
    psview_settings settings = { 0 };

    return cli_main(&psview_tool, argc, argv, &settings, work);
}
