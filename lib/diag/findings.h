/* Reporting what is wrong with a document. */
#pragma once

#include "base/map.h"
#include "diag/document.h"
#include "diag/fingerprint.h"

/* A ranking: the higher, the surer. */
typedef enum {
    PSK_NO_FIX = 0,
    PSK_UNSAFE_FIX = 1, /* a guess, or it changes what a working file does */
    PSK_SAFE_FIX = 2,
} psk_safety;

/* Never adds or removes a line. */
typedef struct {
    psk_safety safety;
    psk_position start, end;
    const char *text;
    uint64_t basis; /* psk_digest() of the text that the offsets are in; set by psk_detach() */
} psk_fix;

/* A finding, with all that the tools know of it. */
typedef struct {
    psk_rule_id rule;
    psk_severity severity;
    psk_document *document; /* NULL once psk_detach() has made it stand alone */
    psk_position start, end;
    const char *message;
    const char *help;
    psk_fix fix;

    const char *used_by;    /* "path:line" of the reference that was being followed */
    const char *dormant;    /* why the engine never loads this, if it does not */
    const char *effect;     /* the absolute path of the effect that was being checked */
    const char *found_from; /* the absolute path of the input whose check came to it */
    const char *barred; /* for outside-root: the absolute path of the file that is left unread */
    psk_span covers;    /* for a suppression: what it silences, and where */
    psk_rule_id silences;
    const char *gist; /* the message without uses, cost or budget; psk_detach() sets it if NULL */
    double cost;      /* what is over a budget, as the message has it; otherwise 0 */

    /* Set by psk_detach(). */
    const char *file; /* absolute */
    const char *path; /* as the user would write it */
    psk_fingerprint fingerprint;
    const char *excerpt;
    size_t caret, caret_width; /* in characters of the excerpt */
    bool hidden;               /* kept only so that a suppression counts as used */
} psk_diagnostic;

typedef PSK_LIST(psk_diagnostic *) psk_diagnostics;

typedef struct {
    psk_arena *arena;
    psk_severity least; /* findings below this are not kept */
    bool muted;
    bool tells_outside;  /* outside-root is kept, whatever `least` is */
    bool hides_no_error; /* one that is turned off, or down to a note, is a warning */
    bool lenient;        /* the engine does not read this, so an error is only a warning */
    const char *used_by, *dormant, *effect;
    psk_diagnostics findings;

    psk_map seen;
} psk_reporter;

/* What a configuration makes of a finding of that severity. */
psk_severity psk_severity_under(psk_level level, psk_severity usual);
/* These return NULL for a finding that is not kept, and the functions below take that. */
psk_diagnostic *psk_report(psk_reporter *r, psk_rule_id rule, psk_place place, const char *format,
                           ...) PSK_PRINTF(4);
psk_diagnostic *psk_report_as(psk_reporter *r, psk_severity severity, psk_rule_id rule,
                              psk_place place, const char *format, ...) PSK_PRINTF(5);
void psk_help(psk_diagnostic *finding, const char *format, ...) PSK_PRINTF(2);
void psk_offer_fix(psk_diagnostic *finding, psk_safety safety, psk_span span, const char *text);
/* Offers to put `text` in place of what the finding points at, and says so in its help. */
void psk_offer_text(psk_diagnostic *finding, psk_safety safety, const char *text);
/* The same for a guess at a name, which may be NULL. */
void psk_did_you_mean(psk_diagnostic *finding, const char *name);
/* Reports "`what` is past the limit of `limit`". */
void psk_report_limit(psk_reporter *r, psk_place place, const char *what, size_t limit);

/* Whether no more warnings are kept, so that a search for what was meant can be spared. */
bool psk_is_full_of_warnings(const psk_document *document);

/* Tells one version of a file from another. */
uint64_t psk_digest(const psk_content *content);
/* Copies the findings to `arena`, with their lines and excerpts, so the documents can be freed. */
void psk_detach(psk_reporter *r, psk_arena *arena, psk_diagnostics *detached);
psk_diagnostic *psk_copy_diagnostic(psk_arena *arena, const psk_diagnostic *finding);
/* How many sorted findings, from `first` on, are in its file. */
size_t psk_count_in_same_file(psk_diagnostics findings, size_t first);
/* For PSK_SORT() on detached findings. */
int psk_compare_diagnostics(const void *a, const void *b);
