/* The list of a transaction's steps, which is on the disk for as long as any may need undoing. */
#pragma once

#include "base/text.h"
#include "fs/file.h"

/* Without its extension, it would be a private file and beyond the boundary. */
#define PSK_JOURNAL_NAME ".psedit.journal"

/* In the order in which they are taken, so that no file ever refers to one that is missing. */
typedef enum {
    PSK_MAKE_FOLDER,
    PSK_MAKE_FILE,
    PSK_CHANGE_FILE,
    PSK_REMOVE_FILE,
    PSK_REMAKE_FILE, /* one that was removed, in another letter case, on a disk that ignores case */
    PSK_STEP_KIND_COUNT
} psk_step_kind;

typedef struct {
    psk_step_kind kind;
    const char *path;
    uint64_t digest; /* of `after` */

    /* Two hidden names beside `path`. The new bytes wait in `staged`. `backup` has the old ones, or
     * is empty for a file that is made. */
    const char *staged, *backup;

    /* These are not stored. */
    psk_content before, after;
    const char *like; /* the file whose mode the new one gets, or NULL */
    bool is_link;
} psk_step;

/* Start one as `{ .arena = arena, .folder = folder }`. Paths are absolute. */
typedef struct {
    psk_arena *arena;
    const char *folder;
    PSK_LIST(psk_step) steps;

    const char *path;
    const char *marker; /* an empty file, which is there while only some steps may be taken */
    psk_content text;
} psk_journal;

/* Sorts the steps, and fills in the rest of the journal. */
void psk_seal_journal(psk_journal *journal);
/* Fills in a journal from its text, which anyone may have written. One that was cut short has no
 * steps, since none is begun until it is whole. False if the text is no journal. */
bool psk_parse_journal(psk_journal *journal, psk_content text);

uint64_t psk_digest_of_bytes(const char *bytes, size_t size);
/* Returns 0 or a code for psk_file_error(). */
int psk_digest_of_file(const char *path, uint64_t *digest);
