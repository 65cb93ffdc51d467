/* The plain types of libpskit, which its layers share with its callers. Include pskit.h instead. */
#ifndef PSKIT_TYPES_H
#define PSKIT_TYPES_H

#include <stdbool.h>
#include <stddef.h>

/* Marks what the shared library exports. A caller's compiler needs no such mark. */
#if defined(__GNUC__) && !defined(_MSC_VER)
#define PSK_API __attribute__((visibility("default")))
#else
#define PSK_API
#endif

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

/* What went wrong. Later releases may add codes. */
typedef enum {
    PSK_OK = 0,
    PSK_HAS_ERRORS = 1,    /* an input has errors */
    PSK_WOULD_LOSE = 2,    /* a strict conversion would lose a value */
    PSK_BAD_REQUEST = 3,   /* the options or the arguments make no sense */
    PSK_NOTHING_FOUND = 4, /* there is no effect to work on */
    PSK_CANNOT_READ = 5,
    PSK_OUTSIDE_ROOT = 6, /* a file that is needed lies beyond the boundary */
    PSK_CANNOT_WRITE = 7,
    PSK_IN_THE_WAY = 8, /* an output would replace a file that is not to be replaced */
    PSK_PAST_LIMIT = 9,
    PSK_OUT_OF_MEMORY = 10
} psk_code;

/* Lines and columns count from 1, and a column is a character. */
typedef struct {
    size_t offset; /* in bytes */
    size_t line, column;
} psk_point_in_file;

/* Puts `text` in place of the bytes from `start` up to `end`. */
typedef struct {
    psk_point_in_file start, end;
    const char *text;
    bool is_safe; /* and otherwise a guess, or a change to what a working file does */
} psk_edit;

typedef struct {
    const char *path;    /* as the user would write it */
    size_t line, column; /* those of `start` */
    psk_severity severity;
    const char *rule, *message;
    const char *help; /* or NULL */
    const char *file; /* absolute */
    psk_point_in_file start, end;
    const char *used_by;       /* "path:line" of the reference that led to the file, or NULL */
    const char *excerpt;       /* its line, made printable; or NULL */
    size_t caret, caret_width; /* in characters of the excerpt */
    const psk_edit *fix;       /* or NULL */
} psk_finding;

/* Gets what a run has to tell, in order, on the thread that started it. What it is given lasts
 * until it returns. Any member may be NULL. Later releases may add functions that take one, but no
 * members. */
typedef struct {
    void (*finding)(void *context, const psk_finding *finding);
    /* One line. With PSK_OK it is only a remark. */
    void (*message)(void *context, psk_code code, const char *text);
    /* Called once for each file that is done, on any thread. */
    void (*progress)(void *context);
    void *context;
} psk_listener;

/* A file in memory. A NUL follows its bytes. It comes in arrays, so it never gains a member. */
typedef struct {
    const char *name; /* a relative path, with "/" between its parts */
    const char *bytes;
    size_t size;
} psk_output;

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

/* How far the output differs from the source when both are played. Each is a mean over time,
 * weighted by the particles alive. Later releases may add members. */
typedef struct {
    double alive, size;    /* as shares of the source's */
    double centre, spread; /* as shares of the source's reach */
    double color;          /* of the range from 0 to 1 */
    double seconds;
    bool is_flat; /* depth was left out, since one of the two has none */
} psk_comparison;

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
