/* From a tree of slots to patches. */
#pragma once

#include "edit/patch.h"
#include "shared/slot.h"

bool psk_same_slot_value(const psk_slot *a, const psk_slot *b);
/* Marks the slots of `after` whose values differ from those in `before`, which may be NULL. */
void psk_mark_changed_slots(const psk_slot *before, psk_slot *after);
/* Writes the values of the changed slots, and adds those that the file lacks. */
void psk_patch_slots(psk_patches *p, const psk_slot *root);
/* The slot's value as it is written, without quotes. */
const char *psk_slot_text(psk_arena *arena, const psk_slot *slot);
/* Gives a slot the number or colour that the file has there, or else its default. False if there
 * is neither. */
bool psk_read_slot(psk_arena *arena, psk_slot *slot);
