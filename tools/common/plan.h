/* What a run reads and what it will write, so that nothing lands on either.
 *
 * A tool notes all that it reads, then looks at and claims each path that it means to write, and
 * only then writes. One thread at a time may use a plan. */
#pragma once

#include "core/map.h"
#include "core/text.h"

/* Start one as `{ .arena = arena }`. */
typedef struct {
    psk_arena *arena;
    psk_strings reads;  /* absolute */
    size_t identified;  /* how many of them are in `identities` */
    psk_map identities; /* device and inode to the path by which the file is read */
    psk_map folders;    /* each that has been looked at, to where it really is */
    psk_map claims;     /* by place */
} cli_plan;

/* What is known of a path that might be written. */
typedef struct {
    const char *place; /* the same for every way to spell it, with links to folders resolved */
    bool exists;
    const char *read_as; /* if the run reads this file, by which path; or NULL */
    void *claimant;      /* or NULL */
} cli_spot;

/* `path` must last as long as the plan. */
void cli_plan_read(cli_plan *plan, const char *path);
/* `path` is absolute and normalized, and must last as long as the plan. */
cli_spot cli_plan_look(cli_plan *plan, const char *path);
void cli_plan_claim(cli_plan *plan, const cli_spot *spot, void *claimant);
