/* What the files of the Empeld format share. */
#pragma once

#include "formats/empeld/machine.h"
#include "shared/state.h"

#define EMPELD_GRAVITY 9.81
#define EMPELD_MEMBERS_KEY "members"
#define EMPELD_HEADER_KEY "header"
#define EMPELD_VERBATIM_KEY "verbatim"
#define EMPELD_OBJECT_MEMBERS "ToString GetHashCode GetType Equals"

enum { EMPELD_MOST_GENERATIONS = 4 };

typedef enum {
    EMPELD_SIMULATE,
    EMPELD_SPAWN,
    EMPELD_DIE,
    EMPELD_SPAWN_CHILD,
    EMPELD_NEXT_SPAWN,
    EMPELD_COLLIDE,
    EMPELD_METHOD_COUNT
} empeld_method_id;

extern const psk_format psk_empeld;
extern const psk_fields empeld_particle_fields;
/* A method's `unit` is its signature, and its `min` the number of its parameters. */
extern const psk_fields empeld_methods;
extern const psk_field *const empeld_blend_field;
/* Ends with NULL. */
extern const char *const empeld_math_members[];

/* The row of an engine method, whose name may start with a capital, or NULL. */
const psk_field *empeld_method_row(const char *name);
boo_type empeld_type_of(const psk_field *variable);

/* A script being read as an effect. */
typedef struct {
    boo_machine machine;
    psk_effect *effect;
    const boo_member *methods[EMPELD_METHOD_COUNT];
    size_t steps_left[EMPELD_METHOD_COUNT];
    psk_map doubted;              /* the names of the members that were not read exactly */
    const boo_member *too_bright; /* the first method whose colour looks to be out of 255 */
} empeld_reading;

/* Reports what it cannot follow, and returns the stated effect. */
psk_effect *empeld_read_effect(psk_checker *c, psk_document *document, empeld_reading *reading);
/* Records the machine's doubt, if it has one, against `member`. */
void empeld_settle(empeld_reading *reading, const boo_member *member);
/* Reads what the engine's methods do. */
void empeld_read_behaviour(empeld_reading *reading);

void empeld_check(psk_checker *c, const psk_use *use);
void empeld_check_names(psk_checker *c, psk_document *document);
void empeld_check_types(psk_checker *c, psk_document *document);
void empeld_find_context(psk_checker *c, const psk_use *use, size_t offset,
                         psk_cursor_context *cursor);
void empeld_lift(psk_checker *c, const psk_use *use, psk_effects *effects);
void empeld_interpret(psk_effect *effect, const psk_effect *parent, psk_scale scale);
psk_strings empeld_plain_code(psk_arena *arena, const char *code);
extern const psk_target empeld_target;
void empeld_state(psk_stating *s);
void empeld_write(psk_text *out, const psk_effect *stated, psk_scale scale);
