/* A journal is a heading, a record for each step, and an ending. A record is the step's kind, its
 * digest, and its path from the journal's folder. It ends with a NUL, since a path may hold any
 * other byte. */
#include "fs/journal.h"

#include "fs/path.h"

#include <inttypes.h>
#include <stdlib.h>

#define HEADING "psedit journal 1\n"
#define ENDING "end\n"

/* 64-bit FNV-1a, which can be worked out a block at a time. */
#define DIGEST_START UINT64_C(0xcbf29ce484222325)
#define DIGEST_PRIME UINT64_C(0x100000001b3)

enum { BLOCK_SIZE = 4096, DIGEST_DIGITS = 16 };

static const char *const kind_names[PSK_STEP_KIND_COUNT] = {
    [PSK_MAKE_FOLDER] = "folder ", [PSK_MAKE_FILE] = "make ",     [PSK_CHANGE_FILE] = "change ",
    [PSK_REMOVE_FILE] = "remove ", [PSK_REMAKE_FILE] = "remake ",
};

static uint64_t add_to_digest(uint64_t digest, const char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        digest = (digest ^ (unsigned char)bytes[i]) * DIGEST_PRIME;
    return digest;
}

uint64_t psk_digest_of_bytes(const char *bytes, size_t size)
{
    return add_to_digest(DIGEST_START, bytes, size);
}

int psk_digest_of_file(const char *path, uint64_t *digest)
{
    char block[BLOCK_SIZE];
    psk_status status;
    int file;
    int error = psk_open_to_read(path, &file, &status);

    if (error)
        return error;
    *digest = DIGEST_START;
    for (size_t got = 1; !error && got > 0;) {
        error = psk_read_bytes(file, block, sizeof block, &got);
        *digest = add_to_digest(*digest, block, got);
    }
    psk_close_file(file);
    return error;
}

/* The names come from the text and are not in it, so a journal cannot choose them. They have no
 * effect's extension, so nothing reads such a file by mistake. */
static void name_files(psk_journal *journal)
{
    psk_arena *arena = journal->arena;
    const char *stem = psk_sprintf(arena, ".psedit-%016" PRIx64,
                                   psk_digest_of_bytes(journal->text.bytes, journal->text.size));

    journal->path = psk_join(arena, journal->folder, PSK_JOURNAL_NAME);
    journal->marker = psk_join(arena, journal->folder, psk_concat(arena, stem, ".begun", ""));

    for (size_t i = 0; i < journal->steps.count; i++) {
        psk_step *step = &journal->steps.items[i];
        const char *folder = psk_folder_of(arena, step->path);

        step->staged = psk_join(arena, folder, psk_sprintf(arena, "%s-%zu.new", stem, i));
        step->backup = psk_join(arena, folder, psk_sprintf(arena, "%s-%zu.old", stem, i));
    }
}

/* A folder comes before those in it. */
static int compare_steps(const void *a, const void *b)
{
    const psk_step *first = a;
    const psk_step *second = b;

    if (first->kind != second->kind)
        return first->kind < second->kind ? -1 : 1;
    return strcmp(first->path, second->path);
}

void psk_seal_journal(psk_journal *journal)
{
    psk_text text = { .arena = journal->arena };

    PSK_SORT(journal->steps, compare_steps);
    psk_put(&text, HEADING);
    PSK_EACH (step, journal->steps) {
        step->digest = psk_digest_of_bytes(step->after.bytes, step->after.size);
        psk_putf(&text, "%s%016" PRIx64 " %s", kind_names[step->kind], step->digest,
                 psk_relative(journal->arena, journal->folder, step->path));
        psk_put_char(&text, '\0');
    }
    psk_put(&text, ENDING);
    journal->text = psk_content_of(text.bytes, text.size);
    name_files(journal);
}

static bool parse_record(psk_journal *journal, const char *record)
{
    psk_arena *arena = journal->arena;
    psk_step step = { 0 };

    while (!psk_starts_with(record, kind_names[step.kind]))
        if (++step.kind == PSK_STEP_KIND_COUNT)
            return false;

    const char *digest = record + strlen(kind_names[step.kind]);

    if (strspn(digest, PSK_HEX_DIGITS) != DIGEST_DIGITS || digest[DIGEST_DIGITS] != ' ')
        return false;

    const char *path = psk_given_path(arena, digest + DIGEST_DIGITS + 1);

    step.digest = strtoull(digest, NULL, 16);
    step.path =
        psk_normalize(arena, psk_is_absolute(path) ? path : psk_join(arena, journal->folder, path));
    PSK_PUSH(arena, journal->steps, step);
    return true;
}

bool psk_parse_journal(psk_journal *journal, psk_content text)
{
    size_t heading_size = text.size < strlen(HEADING) ? text.size : strlen(HEADING);
    const char *at = text.bytes + heading_size;
    const char *end = text.bytes + text.size;

    if (memcmp(text.bytes, HEADING, heading_size) != 0)
        return false;
    for (; at + strlen(at) < end; at += strlen(at) + 1)
        if (!parse_record(journal, at))
            return false;
    if (!psk_equal(at, ENDING))
        journal->steps.count = 0;
    journal->text = text;
    name_files(journal);
    return true;
}
