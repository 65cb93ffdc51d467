/* The settings of a picture, and drawing open effects in memory. */
#include "api/draw.h"

#include "api/file.h"
#include "diag/limits.h"
#include "fs/path.h"
#include "syntax/css_color.h"

_Static_assert((int)PSK_LARGEST_PANEL == (int)PSK_MAX_IMAGE_SIDE, "the header states the limit");

#define USUAL_BACKGROUND "#363c47"
#define SHORTEST_FLIGHT 0.01
#define LONGEST_FLIGHT 1000.0
#define SHORTEST_DURATION 0.01
#define LONGEST_DURATION 1e6

typedef struct {
    const psk_subject *subjects;
    size_t count;
    psk_draw_settings settings;
} request;

static bool is_loop(const psk_draw_settings *settings)
{
    return settings->output && psk_ends_with_any_case(settings->output, ".gif");
}

static bool is_side(size_t pixels)
{
    return pixels >= PSK_SMALLEST_PANEL && pixels <= PSK_LARGEST_PANEL;
}

/* NULL if there is none. */
static const char *fault_of(psk_arena *arena, const psk_draw_settings *s)
{
    if (!s->output || (!is_loop(s) && !psk_ends_with_any_case(s->output, ".png")))
        return "say where the picture goes, with -o FILE.png or -o FILE.gif";
    if (is_loop(s) && s->sprite_sheet)
        return "--sheet writes a PNG, so give -o FILE.png";
    if ((s->width || s->height) &&
        !(is_side(s->width) && is_side(s->height ? s->height : s->width)))
        return psk_sprintf(arena, "a panel has from %d to %d pixels a side", PSK_SMALLEST_PANEL,
                           PSK_LARGEST_PANEL);
    if (s->duration != 0 && !(s->duration >= SHORTEST_DURATION && s->duration <= LONGEST_DURATION))
        return psk_sprintf(arena, "the duration is from %.15g to %.15g seconds", SHORTEST_DURATION,
                           LONGEST_DURATION);
    if (s->distance != 0 && !(s->distance >= SHORTEST_FLIGHT && s->distance <= LONGEST_FLIGHT))
        return psk_sprintf(arena, "the distance is from %.15g to %.15g units", SHORTEST_FLIGHT,
                           LONGEST_FLIGHT);
    if (s->has_camera && !(s->camera >= 0 && s->camera <= 90))
        return "the camera looks down by 0 to 90 degrees";
    return NULL;
}

/* Returns NULL, or what is wrong. */
static const char *set_background(psk_arena *arena, const psk_draw_settings *s, render_stage *stage)
{
    const char *usual = s->sprite_sheet ? "transparent" : USUAL_BACKGROUND;
    const char *text = s->background ? s->background : usual;
    double color[4];

    if (!psk_parse_typed_color(arena, text, color))
        return psk_sprintf(
            arena, "--background %s: it takes a CSS colour, such as white or #203040", text);
    if (is_loop(s) && color[3] < 1)
        return psk_sprintf(arena,
                           "--background %s: a GIF cannot be partly transparent, as particles are; "
                           "write a PNG, or give a solid colour",
                           text);
    for (size_t i = 0; i < PSK_COUNT(stage->background); i++)
        stage->background[i] = (float)(color[i] * color[3]);
    stage->opacity = (float)color[3];
    return NULL;
}

bool psk_start_drawing(psk_run *run, const psk_draw_settings *settings, render_job *job)
{
    render_stage *stage = PSK_NEW(run->arena, render_stage);
    const char *fault = fault_of(run->arena, settings);

    if (!fault)
        fault = set_background(run->arena, settings, stage);
    if (fault) {
        psk_tell(run, PSK_BAD_REQUEST, "%s", fault);
        return false;
    }
    stage->width = settings->width;
    stage->height = settings->height ? settings->height : settings->width;
    *job = (render_job){ .arena = run->arena,
                         .name = psk_name_of(settings->output),
                         .version = psk_version(),
                         .stage = stage,
                         .is_loop = is_loop(settings),
                         .is_contact_sheet = settings->contact_sheet,
                         .is_sprite_sheet = settings->sprite_sheet,
                         .seed = settings->has_seed ? settings->seed : 1,
                         .team_color = run->options.has_team_color ? run->options.team_color : NULL,
                         .duration = settings->duration,
                         .distance = settings->distance,
                         .has_degrees = settings->has_camera,
                         .degrees = settings->camera };
    return true;
}

bool psk_may_draw_so_many(psk_run *run, size_t count)
{
    if (count > RENDER_MOST_SUBJECTS)
        psk_tell(run, PSK_PAST_LIMIT,
                 "the number of effects is past the limit of %d for one picture",
                 RENDER_MOST_SUBJECTS);
    return count <= RENDER_MOST_SUBJECTS;
}

/* Each projectile is copied, since it may belong to the caller's file. */
static void set_distance(psk_run *run, const render_job *job)
{
    bool any_flies = false;

    PSK_EACH (subject, job->subjects) {
        if (!psk_acts(subject->played, PSK_TRAJECTORY))
            continue;

        psk_effect *own = psk_copy(run->arena, subject->played, sizeof *own);

        own->flight_distance = job->distance;
        subject->played = own;
        any_flies = true;
    }
    if (!any_flies)
        psk_tell(run, PSK_OK, "--distance changes nothing, since no effect here is a projectile.");
}

render_result psk_finish_drawing(psk_run *run, render_job *job)
{
    if (job->distance > 0)
        set_distance(run, job);

    job->log = PSK_NEW(run->arena, psk_log);
    job->log->arena = run->arena;
    job->team = psk_team_new(run->arena, run->options.jobs);

    render_result result = render_picture(job);

    psk_tell_log(run, job->log);
    return result;
}

const char *psk_atlas_name(psk_arena *arena, const char *picture)
{
    return psk_sprintf(arena, "%.*s.json", (int)(strlen(picture) - strlen(".png")), picture);
}

/* Each open file has its own boundary, so only its own effects share what is loaded. */
static render_assets *assets_for(const render_job *job, const psk_file *file)
{
    PSK_EACH (subject, job->subjects)
        if (subject->assets->fs == file->fs)
            return subject->assets;
    return psk_copy(job->arena, &(render_assets){ .fs = file->fs }, sizeof(render_assets));
}

static bool add_subject(psk_run *run, render_job *job, const psk_subject *given)
{
    const psk_effect *played = psk_effect_at(given->file, given->effect);

    if (!played) {
        psk_tell(run, PSK_BAD_REQUEST, "subject %zu is no effect of a file that can be used",
                 job->subjects.count);
        return false;
    }

    render_subject subject = { .label = given->label ? given->label : psk_effect_name(played),
                               .played = played,
                               .assets = assets_for(job, given->file) };

    PSK_PUSH(run->arena, job->subjects, subject);
    return true;
}

static void hand_over(const request *r, const char *name, psk_content file)
{
    if (r->settings.take)
        r->settings.take(r->settings.context,
                         &(psk_output){ .name = name, .bytes = file.bytes, .size = file.size });
}

static void draw_in_memory(psk_run *run, void *context)
{
    const request *r = context;
    render_job job;

    if (!psk_start_drawing(run, &r->settings, &job) || !psk_may_draw_so_many(run, r->count))
        return;
    if (!r->subjects || r->count == 0) {
        psk_tell(run, PSK_NOTHING_FOUND, "there is no effect to draw");
        return;
    }
    for (size_t i = 0; i < r->count; i++)
        if (!add_subject(run, &job, &r->subjects[i]))
            return;

    render_result result = psk_finish_drawing(run, &job);

    if (result.picture.bytes)
        hand_over(r, job.name, result.picture);
    if (result.atlas.bytes)
        hand_over(r, psk_atlas_name(run->arena, job.name), result.atlas);
}

psk_code psk_draw(const psk_subject *subjects, size_t count, const psk_options *options,
                  const psk_draw_settings *settings, const psk_listener *listener)
{
    request r = { .subjects = subjects, .count = count };

    if (settings)
        r.settings = *settings;
    if (!r.settings.output)
        r.settings.output = "effect.png";
    return psk_start_run(NULL, 0, options, listener, draw_in_memory, &r);
}
