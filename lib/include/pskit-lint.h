/* Checking and fixing, as pslint does. See pskit-lint(3). Include pskit.h instead. */
#ifndef PSKIT_LINT_H
#define PSKIT_LINT_H

/* What a finding's `path` is. */
typedef enum {
    PSK_PATH_AS_GIVEN = 0,
    PSK_PATH_IN_REPOSITORY = 1, /* from the top of its git repository, or the working folder */
    PSK_PATH_AS_URI = 2         /* from the working folder, where there is a way */
} psk_path_form;

/* A file with its fixes. Later releases may add members to this struct and the next. */
typedef struct {
    const char *path;           /* with links resolved, as a patch names it */
    bool is_absolute;           /* and otherwise it is from the working folder */
    bool is_outside;            /* of the working folder */
    const char *before, *after; /* with the same number of lines */
    size_t before_size, after_size;
} psk_fixed_text;

typedef struct {
    psk_code code;              /* what the run returns */
    size_t effects, referrers;  /* checked; a referrer is a unit, a resource or a tileset */
    const char *const *engines; /* of mods, and those chosen for other files; ends with NULL */
    psk_severity least;         /* that was looked for */
    size_t by_severity[PSK_ERROR + 1];
    const size_t *by_rule; /* in the order of psk_rule_at() */
    size_t rule_count;

    size_t fixed, fixed_files;
    /* The findings that still have a fix, in the paths given and outside them. */
    size_t safe_fixes, unsafe_fixes, fixes_outside;

    bool has_baseline, wrote_baseline;
    size_t known_hidden, known_fixed, known_written;

    const char *const *engine_titles; /* `engines`, for people */
} psk_lint_totals;

/* All zeros are the defaults. What has no comment is pslint's flag of that name. What a callback
 * is given lasts until it returns. */
typedef struct {
    bool strict, verbose;
    psk_path_form path_form;

    const char *input_name; /* the path "-" is checked as if it were this file */
    const char *input;      /* and is these bytes, in place of standard input */
    size_t input_size;

    bool fix, unsafe_fixes;
    bool preview; /* as --diff: the fixes go to `fixed`, and no finding is taken as fixed */
    const char *baseline, *write_baseline;
    bool no_baseline;

    /* Gets what is fixed but not written: each file of a preview, or else "-". */
    void (*fixed)(void *context, const psk_fixed_text *text);
    /* Called last, unless the settings are refused or memory runs out. */
    void (*done)(void *context, const psk_lint_totals *totals);
    void *context;
} psk_lint_settings;

/* Checks files and folders, and tells the findings in order of path and place. */
PSK_API psk_code psk_lint_paths(const char *const *paths, size_t count, const psk_options *options,
                                const psk_lint_settings *settings, const psk_listener *listener);
/* Why that would be PSK_BAD_REQUEST, or NULL. */
PSK_API const char *psk_lint_settings_error(const char *const *paths, size_t count,
                                            const psk_lint_settings *settings);

/* The findings as a list, with no baseline. */

typedef struct psk_findings psk_findings;

/* NULL if there is no memory. */
PSK_API psk_findings *psk_lint(const char *const *paths, size_t count, const psk_options *options);
/* In order of path and place. NULL past the last one. */
PSK_API const psk_finding *psk_finding_at(const psk_findings *findings, size_t index);
/* "path: reason" for each file that could not be read. NULL past the last one. */
PSK_API const char *psk_failure_at(const psk_findings *findings, size_t index);
/* PSK_OK past the last one. */
PSK_API psk_code psk_failure_code_at(const psk_findings *findings, size_t index);
PSK_API size_t psk_files_checked(const psk_findings *findings);
PSK_API void psk_findings_free(psk_findings *findings);

#endif
