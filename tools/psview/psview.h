#pragma once

#include "common/reader.h"
#include "image/image.h"
#include "sim/simulation.h"

enum { PSVIEW_TEXELS = 128 };

typedef struct {
    const char *output, *size, *duration, *seed, *background;
} psview_settings;

/* Every texture is scaled to the same size, with its colours multiplied by its alpha. */
typedef struct {
    uint8_t texels[PSVIEW_TEXELS][PSVIEW_TEXELS][4];
} psview_texture;

/* One effect to draw. */
typedef struct {
    const char *label;
    const psk_effect *played;
    psk_simulation simulation;
    size_t across;           /* the axis that runs to the right */
    double start, seconds;   /* the span of time that is shown */
    double centre[2], scale; /* in units, and in pixels a unit */
    double fullest;          /* the moment at which most is seen */
} psview_subject;

typedef struct {
    size_t width, height; /* of one panel */
    float background[3];  /* multiplied by the opacity */
    float opacity;
    double pixels_per_unit; /* of the game, in which lines have their width */
    psk_map textures;       /* by file */
    psview_texture dot, square;
} psview_stage;

/* textures.c */
void psview_make_stand_ins(psview_stage *stage);
/* Loads those of an effect and its children, and says on standard error what stands in. */
void psview_load_textures(cli *c, psview_stage *stage, const char *label, const psk_effect *played);
const psview_texture *psview_texture_of(const psview_stage *stage, const psk_effect *played);

/* framing.c */
/* Sets the centre and the scale, the same for all, so that all that they show fits. */
void psview_frame(psview_subject *subjects, size_t count, const psview_stage *stage);

/* draw.c. The panel's top left corner is at (x, y), and with no subject it is blank. False if
 * there was so much to draw that some particles had to stand for others. */
bool psview_draw(psk_arena *arena, const psview_stage *stage, const psview_subject *subject,
                 double time, const image *to, size_t x, size_t y);

/* labels.c */
void psview_label(const psview_stage *stage, const psview_subject *subject, double time,
                  bool with_name, const image *to, size_t x, size_t y);
