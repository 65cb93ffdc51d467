/* libpskit: checks, reads, converts and plays the particle effects of games. See pskit(3).
 *
 *     psk_file *file = psk_open("fire.xml", NULL);
 *     psk_player *player = psk_player_new(psk_effect_at(file, 0), 1);
 *
 *     psk_player_step(player, 1.0 / 60);           for each frame
 *     psk_player_emitter(player, 0)->particles     are then drawn
 *
 *     psk_player_free(player);
 *     psk_close(file);
 *
 * libpskit-play has the functions that read resolved psjson from memory and play it. See
 * pskit-play(3).
 *
 * The caller frees options, findings, files, sets of files in memory, conversions and players. All
 * else that a function returns belongs to the one of those that it came from, and lasts until that
 * is freed. Options, paths and bytes that are passed in may be freed as soon as the call returns.
 *
 * The library never prints or exits, keeps no mutable global state, and gives the same results in
 * every locale. One thread at a time may use an object, but any number may read an effect. Any
 * pointer that is passed in may be NULL. Text is UTF-8. */
#ifndef PSKIT_H
#define PSKIT_H

#include "pskit-files.h"
#include "pskit-types.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Such as "0.3.0". */
PSK_API const char *psk_version(void);

/* NULL past the last one. */
PSK_API const psk_rule *psk_rule_at(size_t index);
/* "note", "warning" or "error"; or NULL. */
PSK_API const char *psk_severity_name(psk_severity severity);
/* In bytes. A longer file is refused. */
PSK_API size_t psk_file_size_limit(void);

/* The caller makes room for it, so it never gains a member. */
typedef struct {
    const char *name;
    const char *alias; /* or NULL */
    const char *extension;
    bool can_read; /* every format can be written */
} psk_format_info;

/* False past the last one. The strings are static. */
PSK_API bool psk_format_at(size_t index, psk_format_info *info);

/* Options. Wherever they are taken, NULL means the defaults. */

/* NULL if there is no memory. */
PSK_API psk_options *psk_options_new(void);
/* Takes the tools' flags without their dashes: from, engine, root, severity, select, ignore,
 * exclude, config, jobs, pixels-per-unit, cycle-rate, texture, team, and with a NULL value
 * no-assets and ignore-unknown. Returns NULL, or else what is wrong, and then changes nothing. NULL
 * options cannot be set. */
PSK_API const char *psk_options_set(psk_options *options, const char *name, const char *value);
PSK_API void psk_options_free(psk_options *options);

#define PSK_PATH_ROOM 4096
/* A path that a user typed, as the library takes it: on Windows, with '/' for each backslash.
 * Returns `room` or `typed`. */
PSK_API const char *psk_slashed_path(const char *typed, char room[PSK_PATH_ROOM]);

/* Reading one file. */

typedef struct psk_file psk_file;

/* An effect's file gives itself, and then its mod's uses that change it. A unit, resource or
 * tileset gives the effects that it uses. NULL only if there is no memory: see psk_error(). */
PSK_API psk_file *psk_open(const char *path, const psk_options *options);
/* The same for bytes, which need no NUL at their end. They stand for the file `name`, which need
 * not exist: its extension tells the format, and its folder is where paths start. With no name,
 * the content tells the format. No other file is read, unless the options have files: see
 * psk_options_set_files(). */
PSK_API psk_file *psk_open_memory(const void *bytes, size_t size, const char *name,
                                  const psk_options *options);
/* Why the file cannot be used, or why the last psk_convert() failed, or NULL. */
PSK_API const char *psk_error(const psk_file *file);
/* The same as a code, or PSK_OK. */
PSK_API psk_code psk_error_code(const psk_file *file);
/* May be more than 1 for a scene, a unit, or an effect in a mod. */
PSK_API size_t psk_effect_count(const psk_file *file);
/* Gets a parameter that is numbers, by its name in pskit-psjson(5). Returns how many numbers it
 * has, or 0 if the effect does not state it. For what the engine makes of it, see psk_get(). */
PSK_API size_t psk_parameter(const psk_file *file, size_t effect, const char *name,
                             double numbers[4]);
PSK_API void psk_close(psk_file *file);

/* Effects as their engines play them, with defaults and habits filled in. They never change. */

typedef enum {
    PSK_UNKNOWN = 0, /* no parameter has that name, or there is no effect */
    PSK_UNSET = 1,   /* the value is the one that then applies */
    PSK_SET = 2      /* by the file or by its engine */
} psk_state;

typedef enum {
    PSK_AS_NOTHING = 0,
    PSK_AS_NUMBERS = 1,   /* one number, a vector of 3, or a colour of 4 */
    PSK_AS_BOOL = 2,      /* numbers[0] is 0 or 1 */
    PSK_AS_CHOICE = 3,    /* `text` is its name */
    PSK_AS_PATH = 4,      /* `text` is as written, or NULL for none */
    PSK_AS_CURVE = 5,     /* see psk_get_point() */
    PSK_AS_LINES = 6,     /* see psk_get_line_point() */
    PSK_AS_FLIPBOOKS = 7, /* see psk_get_flipbook() */
    PSK_AS_DATA = 8       /* `text` is a file in base64, or NULL for none */
} psk_form;

/* The value of a parameter. What its form has no use for is 0 or NULL. */
typedef struct {
    psk_state state;
    psk_form form;
    size_t width; /* how many numbers it has, or each point of a curve has */
    double numbers[4];
    const char *text;
    const char *file;   /* the absolute path that a texture or a model leads to; it may not exist */
    size_t point_count; /* of a curve; or how many lines or flipbooks there are */
    double value_jitter, time_jitter; /* a curve's spreads, as shares of its values and times */
} psk_setting;

/* A curve is straight between its points, and starts again after the last; but see
 * psk_get_curve_style(). */
typedef struct {
    double time; /* seconds since the first point */
    double numbers[4];
} psk_curve_point;

/* The caller makes room for these three, so they never gain a member. */
typedef struct {
    bool is_over_life; /* its times are shares of a particle's life, and its last value stays */
    bool is_stepped;   /* a value holds until the next point */
} psk_curve_style;

/* A still image has one frame. */
typedef struct {
    size_t frame_count;
    double frame_rate; /* frames a second; with 0 they span the particle's life */
    bool loops;
} psk_flipbook_info;

typedef struct {
    const char *path; /* as written */
    const char *file; /* absolute, or NULL; it may not exist */
    size_t count;     /* for how many frames it is shown */
} psk_frame_info;

typedef struct {
    const psk_effect *effect; /* NULL if its file cannot be loaded */
    /* It starts with the "emitter", follows each "particle", starts at each "death", or is the
     * splash that starts at the target on "arrival". */
    const char *trigger;
    const char *path; /* as written, or NULL */
} psk_link;

/* NULL past the last one, and for a file that cannot be used. */
PSK_API const psk_effect *psk_effect_at(const psk_file *file, size_t index);
/* Its name in a scene, or else its file's, as in "fire.xml", or "fire.xml#mage" for a use. */
PSK_API const char *psk_effect_name(const psk_effect *effect);
/* The names that psk_get() knows, as in pskit-psjson(5). NULL past the last one. */
PSK_API const char *psk_parameter_name(size_t index);
PSK_API psk_setting psk_get(const psk_effect *effect, const char *name);
PSK_API psk_curve_style psk_get_curve_style(const psk_effect *effect, const char *name);
/* These fill in their last argument. Past the last one they return false, and leave it. */
PSK_API bool psk_get_point(const psk_effect *effect, const char *name, size_t index,
                           psk_curve_point *point);
PSK_API bool psk_get_line_point(const psk_effect *effect, size_t line, size_t index, double xy[2]);
PSK_API bool psk_get_flipbook(const psk_effect *effect, size_t index, psk_flipbook_info *flipbook);
PSK_API bool psk_get_frame(const psk_effect *effect, size_t flipbook, size_t index,
                           psk_frame_info *frame);
PSK_API bool psk_child_at(const psk_effect *effect, size_t index, psk_link *child);

/* Playing. A player needs its effect for as long as it lives, and never changes it, so any number
 * of players may share one, on any threads. */

/* At the origin, facing +Z. The same seed plays the same. NULL if there is no memory, or no
 * effect. This is the only function of a player's that allocates. */
PSK_API psk_player *psk_player_new(const psk_effect *effect, uint64_t seed);
/* The same with room for about `most` particles, in place of the limit of 500,000. */
PSK_API psk_player *psk_player_new_within(const psk_effect *effect, uint64_t seed, size_t most);
/* Moves the effect. A projectile sets off from where it is at its first step. */
PSK_API void psk_player_place(psk_player *player, double x, double y, double z);
/* Turns it about Y, so that its +Z points along (sin, 0, cos) of the angle. */
PSK_API void psk_player_turn(psk_player *player, double degrees);
/* Gives a projectile its target, before its first step. Otherwise it flies 10 units ahead. */
PSK_API void psk_player_aim(psk_player *player, double x, double y, double z);
/* It is day at first, or night for an effect that is shown only then. */
PSK_API void psk_player_set_night(psk_player *player, bool is_night);
/* Until this is called, an effect that takes a team's colour is red. */
PSK_API void psk_player_set_team_color(psk_player *player, double red, double green, double blue);
/* While this is on, an effect with a tick is shown between its last two ticks, so that it moves
 * smoothly at any frame rate, up to one tick late. It is off at first. */
PSK_API void psk_player_set_interpolation(psk_player *player, bool is_on);
/* Clears the particles, and starts again with the same seed. All that was set above stays. */
PSK_API void psk_player_restart(psk_player *player);
/* Ends emission. The live particles play on. */
PSK_API void psk_player_stop(psk_player *player);
/* Plays any time from 0 up. An effect with a tick plays the whole ticks, and saves the rest. */
PSK_API void psk_player_step(psk_player *player, double seconds);
/* The effect, and then its children, depth first. They hold until the next step. NULL past the
 * last one. */
PSK_API const psk_emitter *psk_player_emitter(const psk_player *player, size_t index);
/* The index of the emitter to draw at this place in the order, from 0. Past the last place it is
 * past the last emitter. */
PSK_API size_t psk_player_draw_order(const psk_player *player, size_t place);
/* Gets how old an emitter's particles are, in their order, and returns how many it got: at most
 * `room`. One that a particle gave rise to, such as a trail, counts from that particle's birth. */
PSK_API size_t psk_player_ages(const psk_player *player, size_t emitter, double *seconds,
                               size_t room);
/* The same for the image that each shows: an index into the distinct paths of the effect's
 * "textures", in order of first mention. It is 0 if there are none. */
PSK_API size_t psk_player_frames(const psk_player *player, size_t emitter, size_t *images,
                                 size_t room);
/* Whether the effect is a projectile that has reached its target. It stays so until a restart. */
PSK_API bool psk_player_has_arrived(const psk_player *player);
/* Whether no particle is alive, and none will be born. */
PSK_API bool psk_player_is_done(const psk_player *player);
/* Whether the effect, or a step, has been past a limit, so that what is played is an estimate. */
PSK_API bool psk_player_is_capped(const psk_player *player);
PSK_API void psk_player_free(psk_player *player);

/* Plays the effect through. False if there is no memory. */
PSK_API bool psk_summarize(const psk_effect *effect, psk_summary *summary);

#include "pskit-convert.h"
#include "pskit-draw.h"
#include "pskit-edit.h"
#include "pskit-inspect.h"
#include "pskit-lint.h"

#ifdef __cplusplus
}
#endif

#endif
