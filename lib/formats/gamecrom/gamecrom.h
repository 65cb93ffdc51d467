/* What the files of the GameCrom format share. */
#pragma once

#include "shared/state.h"

#define GAMECROM_TYPE "ParticleSystem"
#define GAMECROM_DATA "particleData"
#define GAMECROM_CSS_KEY "cssColor"

typedef PSK_LIST(const psk_node *) gamecrom_systems;

extern const psk_format psk_gamecrom;
extern const psk_fields gamecrom_data_fields;

/* Two neighbouring rows with one parameter are its two ends, or its two parts. */
static inline bool gamecrom_starts_pair(const psk_field *field)
{
    return field->spread != PSK_NO_PARAM;
}

psk_claim gamecrom_sniff(const char *bytes, bool named, bool has_extension);
bool gamecrom_is_system(const psk_node *node);
/* In the order of the file. A bare particleData object is one too. */
gamecrom_systems gamecrom_find_systems(psk_arena *arena, const psk_node *root);
/* The particleData object of a system, or NULL. */
const psk_node *gamecrom_data_of(const psk_node *system);
void gamecrom_check(psk_checker *c, const psk_use *use);
void gamecrom_find_context(psk_checker *c, const psk_use *use, size_t offset,
                           psk_cursor_context *cursor);
void gamecrom_lift(psk_checker *c, const psk_use *use, psk_effects *effects);
void gamecrom_list_slots(struct psk_slotting *s);
void gamecrom_interpret(psk_effect *effect, const psk_effect *parent, psk_scale scale);
extern const psk_target gamecrom_target;
void gamecrom_state(psk_stating *s);
bool gamecrom_write_checked(psk_text *out, const psk_effect *stated, psk_scale scale);
void gamecrom_write(psk_text *out, const psk_effect *stated, psk_scale scale);
