#pragma once

#include "assets/image.h"
#include "common/reader.h"
#include "pskit.h"

enum { PSVIEW_TEXELS = 128, PSVIEW_STRIP_PANELS = 6, PSVIEW_BOX_CORNERS = 8 };

typedef struct {
    const char *output, *size, *duration, *seed, *background, *camera;
    bool sheet, force;
} psview_settings;

/* Every texture is scaled to the same size, with its colours multiplied by its alpha. */
typedef struct {
    uint8_t texels[PSVIEW_TEXELS][PSVIEW_TEXELS][4];
} psview_texture;

typedef struct {
    double degrees;                 /* how far it looks down */
    float right[3], up[3], back[3]; /* unit vectors in the world; `back` points at the viewer */
    double centre[2], scale;        /* in units, and in pixels a unit */
} psview_camera;

/* A rectangle as the camera sees it, in units: to the right, and up. */
typedef struct {
    float low[2], high[2];
} psview_bounds;

/* What is to be seen at one moment. */
typedef struct {
    double time;
    psview_bounds bounds;
    float light;  /* a measure of how much, which is 0 for nothing */
    float splash; /* the part of the light that is an attack's splash */
    bool flies;   /* a projectile is on its way */
} psview_sample;

/* What one panel shows. */
typedef struct {
    double time;
    double flight; /* above 0, an earlier moment of an attack that is shown as well */
} psview_shot;

/* One effect to draw. */
typedef struct {
    const char *label;
    const char *named; /* the input that it came from */
    const psk_effect *played;
    uint64_t seed;
    size_t most_particles;
    psk_summary summary;
    double start, seconds; /* the span of time that is shown */
    psview_sample *samples;
    size_t sample_count;
    psview_shot *shots; /* in order of time */
    size_t shot_count;
    psview_camera camera;
    bool is_capped;
} psview_subject;

typedef struct {
    const psk_fs *fs;
    size_t width, height; /* of one panel */
    float background[3];  /* multiplied by the opacity */
    float opacity;
    psk_map textures, models; /* by file */
    psview_texture dot, square;
} psview_stage;

/* Where a panel's top left corner is. */
typedef struct {
    const psk_image *picture;
    size_t x, y;
} psview_panel;

/* The picture that is asked for. */
typedef struct {
    const psview_settings *settings;
    const char *output; /* absolute */
    const char *atlas;  /* absolute, for a sprite sheet; or else NULL */
    psview_stage *stage;
    PSK_LIST(psview_subject) subjects;
    bool is_loop, is_sheet; /* a GIF, and a contact sheet */
    uint64_t seed;
    double duration; /* 0 unless it is given */
    double degrees;  /* how far the camera looks down, where it does */
} psview_order;

/* picture.c */
/* Sets the size of the stage, from --size or else from `usual`. */
void psview_choose_size(cli *c, const psview_order *order, const char *usual);
void psview_make_picture(cli *c, const psview_order *order);

/* sprites.c */
/* The frames of one subject on a sprite sheet. */
typedef struct {
    const psview_subject *subject;
    size_t first_cell, count;
    int milliseconds; /* of each */
    bool loops, is_blank;
} psview_animation;

typedef struct {
    psk_image picture;
    size_t columns;
    psview_animation *animations; /* one for each subject */
} psview_sprites;

void psview_make_sprites(cli *c, const psview_order *order);

/* atlas.c */
/* False, with a message, if something is at the atlas's path that must not be replaced. */
bool psview_may_write_atlas(cli *c, psk_plan *plan, const psview_order *order);
/* Writes the picture and its atlas, or neither. */
void psview_save_sprites(cli *c, const psview_order *order, const psview_sprites *sprites);

static inline psview_panel psview_cell(const psview_sprites *sprites, const psview_stage *stage,
                                       size_t cell)
{
    return (psview_panel){ .picture = &sprites->picture,
                           .x = cell % sprites->columns * stage->width,
                           .y = cell / sprites->columns * stage->height };
}

/* textures.c */
void psview_make_stand_ins(psview_stage *stage);
/* Loads those of an effect, its children and its splash, and says on standard error what stands
 * in. */
void psview_load_textures(cli *c, psview_stage *stage, const char *label, const psk_effect *played);
const psview_texture *psview_texture_of(const psview_stage *stage, const psk_effect *played);
/* NULL, with the reason in `fault`, if it cannot be read. */
const psview_texture *psview_load_texture(psk_arena *arena, psview_stage *stage, const char *file,
                                          bool luminance, psk_image_reading reading,
                                          const char **fault);

/* model.c */
/* A part of a panel. Each pixel is the light that it adds, and how much it hides. */
typedef struct {
    size_t left, top, width, height;
    float (*pixels)[4];
} psview_patch;

/* Says on standard error if a marker stands in. */
void psview_load_model(cli *c, psview_stage *stage, const char *label, const psk_effect *played);
/* False if a marker stands in. The next two are for an emitter that has one. */
bool psview_has_model(const psview_stage *stage, const psk_emitter *emitter);
/* The corners, in the world, of a box around it. */
void psview_model_box(const psview_stage *stage, const psk_emitter *emitter,
                      float corners[PSVIEW_BOX_CORNERS][3]);
/* False if it takes more than its `share` of the work that all the models of a panel may. */
bool psview_draw_model(psk_arena *arena, const psview_stage *stage, const psview_camera *camera,
                       const psk_emitter *emitter, double share, psview_patch *patch);

/* camera.c */
/* Whether its engine has only the plane of the screen. */
bool psview_is_flat(const psk_effect *played);
/* Whether anything of it leaves that plane. */
bool psview_has_depth(const psk_effect *played);
psview_camera psview_camera_for(const psk_effect *played, double degrees);
/* In units, towards the viewer. */
float psview_nearness(const psview_camera *camera, const float position[3]);
/* From the world to what the camera sees, in units. */
void psview_project(const psview_camera *camera, const float position[3], float seen[2]);
/* From the world to a panel's pixels. */
void psview_locate(const psview_camera *camera, const psview_stage *stage, const float position[3],
                   double *x, double *y);
psview_bounds psview_no_bounds(void);
void psview_widen(psview_bounds *bounds, const psview_bounds *other);
/* Sets the centre and the scale, so that the bounds fit a panel. */
void psview_frame(psview_camera *camera, psview_bounds bounds, const psview_stage *stage);

/* survey.c */
typedef struct {
    psk_player *player;
    double time;
} psview_playback;

/* Gives each subject its seed, its share of the particles and its summary. */
void psview_summarize(const psk_team *team, const psview_order *order);
/* Every playback of a subject is the same. It lasts as long as the arena. */
psview_playback psview_play(psk_arena *arena, const psview_subject *subject);
/* Only forwards. */
void psview_play_to(psview_playback *playback, double time);
/* How many seconds can be played without a long wait, which may be infinity. */
double psview_longest_span(const psview_subject *subject);
/* Says so, where fewer particles were played or drawn than there are. */
void psview_tell_caps(cli *c, const psview_order *order, bool is_thinned);
/* Plays the subject's span through for its samples, of which there is at least one. The player is
 * left in `scratch`. */
void psview_survey(psk_arena *arena, psk_arena *scratch, const psview_stage *stage,
                   psview_subject *subject);

/* moments.c */
/* All that the samples of these subjects cover. */
psview_bounds psview_bounds_of(const psview_subject *subjects, size_t count);
/* Each of these sets the shots of subjects that are surveyed, and gives the bounds to frame. */
psview_bounds psview_plan_strip(psview_subject *subjects, size_t count, bool keeps_span);
psview_bounds psview_plan_loop(psview_subject *subjects, size_t count);
psview_bounds psview_plan_still(psview_subject *subject);

/* scene.c */
/* What is to be drawn. Start one as `{ .arena = arena }`, and fill it any number of times. */
typedef struct {
    psk_arena *arena;
    PSK_LIST(psk_emitter) emitters;
    psk_particle *particles; /* of a joined scene */
    double *ages;
    size_t room; /* of each of those */
} psview_scene;

/* These last until a player takes its next step. */
void psview_show(psview_scene *scene, const psk_player *player);
/* Of two players of one effect: the first's particles that are younger than `seconds`, and the
 * second's that are not. */
void psview_join(psview_scene *scene, const psk_player *young, const psk_player *old,
                 double seconds);

/* draw.c */
typedef struct psview_canvas psview_canvas;

/* A blank panel. */
psview_canvas *psview_canvas_new(psk_arena *arena, const psview_stage *stage);
/* False if there was so much to draw that some particles had to stand for others. */
bool psview_draw(psview_canvas *canvas, const psview_camera *camera, const psview_scene *scene);
/* Fades a canvas towards another by `share`, and leaves that other blank. */
void psview_mix(psview_canvas *canvas, psview_canvas *other, float share);
/* Leaves the canvas blank again. */
void psview_print(psview_canvas *canvas, psview_panel to);

/* labels.c */
void psview_label(const psview_stage *stage, const psview_subject *subject, psview_shot shot,
                  bool with_name, psview_panel to);
