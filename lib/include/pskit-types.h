/* The plain types of libpskit, which its layers share with its callers. Include pskit.h instead. */
#ifndef PSKIT_TYPES_H
#define PSKIT_TYPES_H

#include <stdbool.h>
#include <stddef.h>

/* A rank: the higher, the worse. */
typedef enum { PSK_NOTE = 0, PSK_WARNING = 1, PSK_ERROR = 2 } psk_severity;

/* Later releases may add members to the end of this struct, of psk_finding and of psk_loss. */
typedef struct {
    const char *name;
    psk_severity severity;
    const char *summary, *explanation;
    const char *example_format; /* NULL if the example is only a description */
    const char *example;
} psk_rule;

typedef struct psk_options psk_options;
/* An effect as its engine plays it. */
typedef struct psk_effect psk_effect;
typedef struct psk_player psk_player;

/* In world units, with Y up. It comes in arrays, so it never gains a member. */
typedef struct {
    float position[3];
    float tail[3];       /* a line's other end */
    float color[4];      /* red, green, blue and alpha, from 0 to 1 */
    float width, height; /* below 0 if flipped; a line's width is in pixels */
    float angle;         /* degrees, clockwise on the screen */
} psk_particle;

/* The live particles of an effect, or of one of its children. Later releases may add members. */
typedef struct {
    const psk_effect *effect; /* has their texture, blend mode and primitive */
    const psk_particle *particles;
    size_t count;
    double weight; /* how many each stands for, which is 1 unless the player is capped */

    /* Where the effect's model stands, and the unit vector along which its +Z points. */
    float position[3], heading[3];
    bool shows_model;
} psk_emitter;

/* What playing an effect comes to, children included. */
typedef struct {
    double alive;    /* the most particles at once */
    double overdraw; /* the most area of quads at once, in square units */
    double duration; /* seconds until the last particle is gone, or infinity */
    double reach;    /* how far particles get from the centre of births */
    double span;     /* seconds that show it well */
    bool is_capped;  /* it is past a limit, so these are estimates */
} psk_summary;

#endif
