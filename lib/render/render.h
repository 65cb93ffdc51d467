/* Draws played effects as a picture in memory. */
#pragma once

#include "assets/image.h"
#include "base/vectorf.h"
#include "diag/log.h"
#include "fs/parallel.h"
#include "model/effect.h"

enum { RENDER_TEXELS = 128, RENDER_MOST_SIDE_BY_SIDE = 8, RENDER_MOST_SUBJECTS = 2000 };

/* Every texture is scaled to the same size, with its colours multiplied by its alpha. */
typedef struct {
    uint8_t texels[RENDER_TEXELS][RENDER_TEXELS][4];
} render_texture;

typedef struct {
    double degrees;              /* how far it looks down */
    psk_vectorf right, up, back; /* unit vectors in the world; `back` points at the viewer */
    double centre[2], scale;     /* in units, and in pixels a unit */
} render_camera;

/* A rectangle as the camera sees it, in units: to the right, and up. */
typedef struct {
    float low[2], high[2];
} render_bounds;

/* What is to be seen at one moment. */
typedef struct {
    double time;
    render_bounds bounds;
    float light;  /* a measure of how much, which is 0 for nothing */
    float splash; /* the part of the light that is an attack's splash */
    float widest; /* the longest side of a sprite, in units */
    bool flies;   /* a projectile is on its way */
} render_sample;

/* What one panel shows. */
typedef struct {
    double time;
    double flight; /* above 0, an earlier moment of an attack that is shown as well */
} render_shot;

/* The textures and models that have been loaded from one set of files. Start it with `fs` alone. */
typedef struct {
    const psk_fs *fs;
    psk_map textures, models; /* by file */
    psk_map images;           /* by the address of their effect */
} render_assets;

/* One effect to draw. */
typedef struct {
    const char *label;
    const psk_effect *played;
    render_assets *assets;
    uint64_t seed;
    const double *team_color;
    size_t most_particles;
    psk_summary summary;
    double start, seconds; /* the span of time that is shown */
    render_sample *samples;
    size_t sample_count;
    render_shot *shots; /* in order of time */
    size_t shot_count;
    render_camera camera;
    double magnification; /* of its sprites; 0 where they have their true size */
    bool is_capped;
} render_subject;

/* What all the panels share. */
typedef struct {
    size_t width, height; /* of one panel */
    float background[3];  /* multiplied by the opacity */
    float opacity;
    render_texture dot, square; /* stand-ins */
} render_stage;

/* The picture that is asked for. */
typedef struct {
    psk_arena *arena;
    psk_log *log;
    psk_team team;
    const char *name;    /* of the picture's file, for its atlas */
    const char *version; /* of the library */
    render_stage *stage; /* with no size, it gets the usual one */
    PSK_LIST(render_subject) subjects;
    bool is_loop, is_contact_sheet, is_sprite_sheet;
    uint64_t seed;
    const double *team_color; /* red, green and blue, or NULL for the player's own */
    double duration;          /* 0 unless it is given */
    double distance;          /* that projectiles fly; 0 unless it is given */
    bool has_degrees;
    double degrees; /* how far the camera looks down, if that is given */
} render_job;

typedef struct {
    psk_content picture; /* with no bytes if it is past a limit, as the log then says */
    psk_content atlas;   /* of a sprite sheet */
} render_result;

/* For a job with at least one subject. Of each, only `label`, `played` and `assets` are given. */
render_result render_picture(render_job *job);
