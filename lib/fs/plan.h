/* What a run reads and what it will write, so that nothing lands on either.
 *
 * A tool notes all that it reads, then looks at and claims each path that it means to write, and
 * only then writes. One thread at a time may use a plan. */
#pragma once

#include "base/map.h"
#include "base/text.h"

/* Start one as `{ .arena = arena }`. */
typedef struct {
    psk_arena *arena;
    psk_strings reads;  /* absolute */
    size_t identified;  /* how many of them are in `identities` */
    psk_map identities; /* device and inode to the path by which the file is read */
    psk_map folders;    /* each that has been looked at, to where it really is */
    psk_map claims;     /* by place */
    psk_map spellings;  /* by psk_fold_case(): the places that are claimed, and their folders */
} psk_plan;

/* What is known of a path that might be written. */
typedef struct {
    const char *place; /* the same for every way to spell it, with links to folders resolved */
    bool exists;
    const char *read_as; /* if the run reads this file, by which path; or NULL */
    void *claimant;      /* or NULL */
    const char *fault;   /* why Windows could not have it so, as a clause; or NULL */
    const struct psk_plan_place *own;
} psk_slot;

/* `path` must last as long as the plan. */
void psk_plan_read(psk_plan *plan, const char *path);
/* `path` is absolute and normalized, and must last as long as the plan. */
psk_slot psk_plan_look(psk_plan *plan, const char *path);
void psk_plan_claim(psk_plan *plan, const psk_slot *slot, void *claimant);
/* Claims just a folder, for files that are named later. Returns a slot's `fault`. */
const char *psk_plan_claim_folder(psk_plan *plan, const char *path);
/* As a slot's `fault`, if a part of `path` below the folder `top` differs only in letter case from
 * what is there already. */
const char *psk_plan_clash_on_disk(psk_plan *plan, const char *top, const char *path);
