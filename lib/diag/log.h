/* What a task has to tell, kept until it is its turn. */
#pragma once

#include "diag/findings.h"

typedef struct {
    const psk_diagnostic *finding; /* detached; or NULL for a message */
    psk_code code;
    const char *text;
} psk_log_entry;

/* Start one as `{ .arena = arena }`. */
typedef struct {
    psk_arena *arena;
    PSK_LIST(psk_log_entry) entries;
    psk_code worst;
    bool is_lenient; /* nothing uses the effect, so each failure is only a remark */
} psk_log;

void psk_remark(psk_log *log, psk_code code, const char *format, ...) PSK_PRINTF(3);
/* Copies the finding. An error counts as PSK_HAS_ERRORS. */
void psk_log_finding(psk_log *log, const psk_diagnostic *finding);
/* A failure is worse than errors in the input. Of two alike, the first stands. */
psk_code psk_worse_code(psk_code first, psk_code second);
/* For a code of psk_file_error(). */
psk_code psk_code_of_read_error(int error);
/* A detached finding as callers see it. It points into `finding` and `edit`. */
psk_finding psk_public_finding(const psk_diagnostic *finding, psk_edit *edit);

/* "path: reason", for a file that cannot be read. */
typedef struct {
    psk_code code;
    const char *text;
    int error; /* for psk_file_error(), or 0 */
} psk_problem;

typedef PSK_LIST(psk_problem) psk_problems;

static inline psk_problem psk_read_problem(psk_arena *arena, const char *shown, int error)
{
    return (psk_problem){ psk_code_of_read_error(error),
                          psk_sprintf(arena, "%s: %s", shown, psk_file_error(error)), error };
}
