/* What types.c and calls.c share. */
#pragma once

#include "formats/empeld/empeld.h"

typedef struct {
    psk_arena *arena;
    psk_reporter *out;
    psk_document *document;
    const boo_script *script;
    psk_map members;     /* name to the boo_type of a field, or of a method's result */
    psk_map locals;      /* likewise */
    psk_map definitions; /* name to the size_t count of the members that have it */
    psk_map assigned;    /* the names that some code gives a value */
    const boo_member *member;
} empeld_typing;

/* Checks `node` on the way. BOO_MYSTERY where it cannot be told. */
boo_type empeld_type_of_value(empeld_typing *t, const boo_node *node);
boo_type empeld_type_of_call(empeld_typing *t, const boo_node *call);
boo_type empeld_type_in(const psk_map *map, const char *name);
/* The type, such as Math, that `node` names, or "". */
const char *empeld_owner(const empeld_typing *t, const boo_node *node);
/* Warns if a value of type `found` cannot be `what`. */
void empeld_expect_type(const empeld_typing *t, psk_span span, const char *what, boo_type wanted,
                        boo_type found);
