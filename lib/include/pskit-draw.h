/* Drawing effects, as psview does. Include pskit.h instead. See pskit-draw(3). */
#ifndef PSKIT_DRAW_H
#define PSKIT_DRAW_H

enum { PSK_SMALLEST_PANEL = 16, PSK_LARGEST_PANEL = 4096 }; /* pixels a side */

/* All zeros, or NULL, is a strip named "effect.png". */
typedef struct {
    const char *output; /* ends in ".png", or for a loop in ".gif" */
    bool contact_sheet; /* gives each effect its own scale, as more than eight always have */
    bool sprite_sheet;  /* frames with no labels, and their atlas in NAME.json */
    size_t width;       /* of one panel, or 0 for the usual size */
    size_t height;      /* 0 for the same as the width */
    double duration;    /* seconds, or 0 for what shows the effects well */
    double distance;    /* units that a projectile flies, from 0.01 to 1000, or 0 for 10 */
    bool has_seed;      /* otherwise it is 1 */
    uint64_t seed;
    bool has_camera;        /* otherwise it is 60 for a 3D effect */
    double camera;          /* degrees to look down, from 0 to 90 */
    const char *background; /* a CSS colour, or NULL for the usual one */
    bool force;             /* psk_draw_paths() may replace files that it did not make */
    /* For psk_draw(): gets the picture, and then any atlas. They last until it returns. */
    void (*take)(void *context, const psk_output *output);
    void *context;
} psk_draw_settings;

/* One effect of an open file. It comes in arrays, so it never gains a member. */
typedef struct {
    const psk_file *file;
    size_t effect;
    const char *label; /* or NULL for the effect's name */
} psk_subject;

/* Draws in memory. */
PSK_API psk_code psk_draw(const psk_subject *subjects, size_t count, const psk_options *options,
                          const psk_draw_settings *settings, const psk_listener *listener);
/* Draws the effects of files and folders, and writes the picture to the path `settings->output`,
 * which must be given. With PSK_HAS_ERRORS, the inputs that have none are still drawn. */
PSK_API psk_code psk_draw_paths(const char *const *paths, size_t count, const psk_options *options,
                                const psk_draw_settings *settings, const psk_listener *listener);

#endif
