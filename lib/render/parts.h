/* What the files of the renderer share. */
#pragma once

#include "render/render.h"
#include "sim/player.h"

enum { RENDER_STRIP_PANELS = 6, RENDER_BOX_CORNERS = 8, RENDER_MOST_LANES = 8 };

/* So that a sum of steps is never a rounding error short of the tick that it is meant to reach. */
#define RENDER_HEAD_START 1e-7

/* Where a panel's top left corner is. */
typedef struct {
    const psk_image *picture;
    size_t x, y;
} render_panel;

/* render.c */
void render_default_size(render_stage *stage, size_t side);

/* panels.c */
render_result render_panels(const render_job *job);

/* sprite_sheet.c */
/* The frames of one subject on a sprite sheet. */
typedef struct {
    const render_subject *subject;
    size_t first_cell, count;
    int milliseconds; /* of each */
    bool loops, is_blank;
} render_animation;

typedef struct {
    psk_image picture;
    size_t columns;
    render_animation *animations; /* one for each subject */
} render_sprites;

render_result render_sprite_sheet(const render_job *job);

/* atlas.c */
psk_content render_atlas(const render_job *job, const render_sprites *sprites);

static inline render_panel render_cell(const render_sprites *sprites, const render_stage *stage,
                                       size_t cell)
{
    return (render_panel){ .picture = &sprites->picture,
                           .x = cell % sprites->columns * stage->width,
                           .y = cell / sprites->columns * stage->height };
}

/* textures.c */
typedef struct {
    const render_texture *texture;
    double width, height; /* as multiples of those of its effect's first image */
} render_image;

void render_make_stand_ins(render_stage *stage);
/* Loads those of an effect, its children and its splash, and tells what stands in. */
void render_load_assets(const render_job *job, const render_subject *subject,
                        const psk_effect *played);
/* One for each of the effect's textures, or one stand-in if it has none. */
const render_image *render_images_of(const render_assets *assets, const psk_effect *played);
/* NULL, with the reason in `fault`, if it cannot be read. */
const render_texture *render_load_texture(psk_arena *arena, render_assets *assets,
                                          const psk_texture *source, bool luminance,
                                          psk_image_reading reading, const char **fault);

/* models.c */
/* A part of a panel. Each pixel is the light that it adds, and how much it hides. */
typedef struct {
    size_t left, top, width, height;
    float (*pixels)[4];
} render_patch;

/* Tells if a marker stands in. */
void render_load_model(const render_job *job, const render_subject *subject,
                       const psk_effect *played);
/* False if a marker stands in. The next two are for an emitter that has one. */
bool render_has_model(const render_assets *assets, const psk_emitter *emitter);
/* A corner, in the world, of a box around it. */
psk_vectorf render_model_corner(const render_assets *assets, const psk_emitter *emitter,
                                size_t index);
/* False if it takes more than its `share` of the work that all the models of a panel may. */
bool render_draw_model(psk_arena *arena, const render_stage *stage, const render_subject *subject,
                       const psk_emitter *emitter, double share, render_patch *patch);

/* camera.c */
void render_aim_cameras(const render_job *job);
/* From the world to a panel's pixels. */
void render_locate(const render_camera *camera, const render_stage *stage, psk_vectorf position,
                   double *x, double *y);
render_bounds render_no_bounds(void);
void render_widen(render_bounds *bounds, const render_bounds *other);
/* Sets the centre and the scale, so that the bounds fit a panel. */
void render_frame(render_camera *camera, render_bounds bounds, const render_stage *stage);

/* playback.c */
typedef struct {
    psk_player *player;
    double time;
} render_playback;

/* Gives each subject its seed and team, its share of the particles and its summary. */
void render_summarize(const render_job *job);
/* Every playback of a subject is the same. It lasts as long as the arena. */
render_playback render_play(psk_arena *arena, const render_subject *subject);
/* Only forwards. */
void render_play_to(render_playback *playback, double time);
/* How many seconds can be played without a long wait, which may be infinity. */
double render_longest_span(const render_subject *subject);
void render_tell_time_cap(const render_job *job, const render_subject *subject, double seconds);
/* Says so, where fewer particles were played or drawn than there are. */
void render_tell_caps(const render_job *job, bool is_thinned);

/* sampling.c */
/* Plays the subject's span through for its samples, of which there is at least one. The player is
 * left in `scratch`. */
void render_take_samples(psk_arena *arena, psk_arena *scratch, render_subject *subject);

/* moments.c */
/* All that the samples of these subjects cover. */
render_bounds render_bounds_of(const render_subject *subjects, size_t count);
/* Each of these sets the shots of sampled subjects, and gives the bounds to frame. */
render_bounds render_plan_strip(render_subject *subjects, size_t count, bool keeps_span);
render_bounds render_plan_loop(render_subject *subjects, size_t count);
render_bounds render_plan_still(render_subject *subject);

/* scene.c */
typedef struct {
    psk_emitter emitter;
    size_t index;         /* among its player's emitters */
    const size_t *frames; /* the image of each particle, or NULL if the effect has only one */
} render_layer;

/* What is to be drawn. Start one as `{ .arena = arena }`, and fill it any number of times. */
typedef struct {
    psk_arena *arena;
    PSK_LIST(render_layer) layers; /* in the order of drawing */
    psk_particle *particles;       /* of a joined scene */
    double *ages;
    size_t *frames;
    size_t room; /* of each of those */
} render_scene;

/* These last until a player takes its next step. */
void render_show(render_scene *scene, const psk_player *player);
/* Of two players of one effect: the first's particles that are younger than `seconds`, and the
 * second's that are not. */
void render_join(render_scene *scene, const psk_player *young, const psk_player *old,
                 double seconds);

/* canvas.c */
typedef struct render_canvas render_canvas;

/* A blank panel. */
render_canvas *render_canvas_new(psk_arena *arena, const render_stage *stage);
/* False if there was so much to draw that some particles had to stand for others. */
bool render_draw(render_canvas *canvas, const render_subject *subject, const render_scene *scene);
/* Fades a canvas towards another by `share`, and leaves that other blank. */
void render_mix(render_canvas *canvas, render_canvas *other, float share);
/* Puts it in its panel, and leaves it blank again. */
void render_copy_out(render_canvas *canvas, render_panel to);

/* labels.c */
void render_label(const render_stage *stage, const render_subject *subject, render_shot shot,
                  bool with_name, render_panel to);
