/* What the files of the PixiJS format share.
 *
 * A stated effect says in parameters all that they can say, and pixi_write() goes by these:
 *
 *   emission   gap, wave, chance, pool, life. Its duration is emitterLifetime, which the engine
 *              shortens: there are ceil(duration / gap) - 1 waves.
 *   spawn      offset; a fan with offset_spread, a ring or a chain. An outward ring with a
 *              bearing_step is spawnBurst. heading and arc.
 *   motion     speed with speed_curve, or else with acceleration and max_speed.
 *   rotation   facing; angle, if it is upright; spin and spin_acceleration, unless it faces
 *              its flight.
 *   look       scale with scale_curve, which multiply the texture's size, so there is no size;
 *              color with color_curve; opacity with opacity_curve; blend; texture or textures.
 *
 * Life, speed, spin and scale have their spreads. Curves are over life. */
#pragma once

#include "shared/state.h"

/* The width in pixels of a texture that is not known. */
enum { PIXI_TEXTURE_WIDTH = 32 };

/* Far above any real value, and low enough that products of several stay within PSK_MAX_NUMBER. */
#define PIXI_MAX_NUMBER 1e18

/* The heading of a rotation of 0. */
#define PIXI_RIGHT 90.0
#define PIXI_TURN 360.0

/* The keys of extras, beside addAtBack, emit and autoUpdate. */
#define PIXI_ORDER "order"
#define PIXI_PATH "path"
#define PIXI_CENTRE "shapeCentre"
#define PIXI_BLEND "blendName"
/* "emitter.KEY" and "TYPE.config.KEY" are written back as they came. */
#define PIXI_EMITTER "emitter"
#define PIXI_CARRIED "behaviors." /* "behaviors.N" is a whole behaviour that no parameter says */
#define PIXI_UNREAD "unread."     /* what the engine ignores, and version 5 has no place for */
#define PIXI_EASE "ease."         /* "ease.all", and one for each of pixi_lists */
#define PIXI_EASE_ALL PIXI_EASE "all"

/* What a behaviour decides. The parameters hold one behaviour for each. */
typedef enum {
    PIXI_NO_ROLE,
    PIXI_ALPHA,
    PIXI_SCALE,
    PIXI_COLOR,
    PIXI_MOVE,
    PIXI_SPAWN,
    PIXI_ROTATION,
    PIXI_UPRIGHT,
    PIXI_BLENDING,
    PIXI_TEXTURE,
    PIXI_ROLE_COUNT
} pixi_role;

/* A value that may change over life. */
typedef struct {
    const char *name, *ease;
    psk_param param;
} pixi_list_kind;

typedef struct {
    double time, value[4];
    const psk_node *node, *time_node, *value_node;
} pixi_key;

/* A list as it is written, in either of its forms. */
typedef struct {
    PSK_LIST(pixi_key) keys;
    const psk_node *ease;
    bool is_stepped;
    bool has_nan;     /* a time or a value is missing, or is no number */
    bool is_constant; /* the engine keeps only the first key */
    bool is_simple;   /* it goes from the first value to the second over the whole life */
} pixi_list;

typedef struct {
    double start, control, end;
} pixi_segment;

typedef PSK_LIST(pixi_segment) pixi_ease;

typedef enum { PIXI_PATH_WORKS, PIXI_PATH_UNPARSED, PIXI_PATH_THROWS } pixi_path_verdict;

typedef struct {
    pixi_path_verdict verdict;
    const char *kept;    /* the expression without what the engine takes out of it */
    const char *dropped; /* the first character that it takes out, or NULL */
} pixi_path;

/* fields.c */
extern const psk_format psk_pixi;
extern const pixi_list_kind pixi_lists[PIXI_MOVE + 1]; /* from PIXI_ALPHA on */
extern const char *const pixi_blend_names[];           /* by psk_blend */
pixi_role pixi_role_of(const char *type);
/* The row for a key of `object`, whose type chooses among the rows of one name. Or NULL. */
const psk_field *pixi_field(psk_fields fields, const psk_node *object, const char *name);
/* The name of a blend mode as the engine reads it, in lower case. NULL if it knows none such. */
const char *pixi_blend_name(psk_arena *arena, const char *written);

/* values.c: JSON as JavaScript reads it. Each node may be NULL. */
psk_claim pixi_sniff(const char *bytes, bool named, bool has_extension);
bool pixi_is(const psk_node *node, psk_node_kind kind);
/* Neither missing nor null. */
bool pixi_is_given(const psk_node *node);
bool pixi_is_truthy(const psk_node *node);
/* "" unless it is a string. */
const char *pixi_text(const psk_node *object, const char *key);
/* Also of a string that holds one. Otherwise nan. */
double pixi_number(const psk_node *node);
double pixi_number_or(const psk_node *object, const char *key, double otherwise);
/* As it counts in a sum, where null is 0. */
double pixi_operand(const psk_node *node);
/* Whether one of two numbers is there and is not 0. */
bool pixi_has_either(const psk_node *object, const char *first, const char *second);
const char *pixi_hex_digits(const char *color);
/* As colorStatic reads it. False if the sprite refuses that. */
bool pixi_static_color(const char *text, double color[4]);
pixi_list pixi_read_any_list(psk_arena *arena, const psk_node *node, bool is_color);
/* The same, but with no keys if one of them cannot be read. */
pixi_list pixi_read_list(psk_arena *arena, const psk_node *node, bool is_color);
bool pixi_burst_lacks_start(const psk_node *config);
/* Empty if it is none. */
pixi_ease pixi_read_ease(psk_arena *arena, const psk_node *node);
double pixi_ease_at(pixi_ease ease, double time);
/* How many waves a finite emitter makes. */
double pixi_count_waves(double lifetime, double frequency);

/* path.c: looks at the tokens and the grammar, and works nothing out. */
pixi_path pixi_read_path(psk_arena *arena, const char *text, psk_engine engine);

/* interpret.c */

/* Replaces a parameter with a value that the engine makes of it and of `also_from`. */
void pixi_derive(psk_effect *effect, psk_param param, psk_value value, const psk_value *also_from);
void pixi_stop_births(psk_effect *effect, const psk_value *cause, const char *why);

/* lift_behaviors.c. Sets the behaviour that decides each role, where there is one. */
void pixi_choose_behaviors(const psk_node *behaviors, const psk_node *chosen[PIXI_ROLE_COUNT]);

struct psk_slot;

/* slot_lengths.c. Multiplies the lengths in the behaviours that are carried whole. */
void pixi_scale_carried(struct psk_slotting *s, struct psk_slot *behaviors);

/* slot_names.c */
void pixi_name_slots(struct psk_slotting *s);

/* carried.c */

void pixi_play_carried(psk_effect *effect, psk_scale scale);

/* state.c */
extern const psk_target pixi_target;
void pixi_state(psk_stating *s);

void pixi_lift(psk_checker *c, const psk_use *use, psk_effects *effects);
void pixi_list_slots(struct psk_slotting *s);
const char *pixi_name_of_extra(const char *key);
void pixi_interpret(psk_effect *effect, const psk_effect *parent, psk_scale scale);
void pixi_write(psk_text *out, const psk_effect *stated, psk_scale scale);
void pixi_check(psk_checker *c, const psk_use *use);
void pixi_find_context(psk_checker *c, const psk_use *use, size_t offset,
                       psk_cursor_context *cursor);
