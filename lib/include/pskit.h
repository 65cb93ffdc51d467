/* libpskit: checks, reads and converts the particle effects of games.
 *
 * The library never prints or exits, keeps no mutable global state, and gives the same results in
 * every locale. One thread at a time may use an object. Whatever a function returns belongs to the
 * object that it was asked of, and lasts until that is freed. Text is UTF-8. */
#ifndef PSKIT_H
#define PSKIT_H

#include "pskit-types.h"

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PSK_API __attribute__((visibility("default")))

/* Such as "0.1.0". */
PSK_API const char *psk_version(void);

/* NULL past the last one. */
PSK_API const psk_rule *psk_rule_at(size_t index);

/* Options. Wherever they are taken, NULL means the defaults. */

/* NULL if there is no memory. */
PSK_API psk_options *psk_options_new(void);
/* Takes the tools' flags without their dashes: engine, root, severity, select, ignore, exclude,
 * config, jobs, pixels-per-unit, cycle-rate, and with a NULL value no-assets and ignore-unknown.
 * Returns NULL, or else what is wrong, and then changes nothing. NULL options cannot be set. */
PSK_API const char *psk_options_set(psk_options *options, const char *name, const char *value);
PSK_API void psk_options_free(psk_options *options);

/* Checking, as pslint does. */

typedef struct {
    const char *path;
    size_t line, column; /* from 1; a column is a character */
    psk_severity severity;
    const char *rule, *message;
    const char *help; /* or NULL */
} psk_finding;

typedef struct psk_findings psk_findings;

/* Checks files and folders. NULL if there is no memory. */
PSK_API psk_findings *psk_lint(const char *const *paths, size_t count, const psk_options *options);
/* In order of path and place. NULL past the last one. */
PSK_API const psk_finding *psk_finding_at(const psk_findings *findings, size_t index);
/* "path: reason" for each file that could not be read. NULL past the last one. */
PSK_API const char *psk_failure_at(const psk_findings *findings, size_t index);
PSK_API size_t psk_files_checked(const psk_findings *findings);
PSK_API void psk_findings_free(psk_findings *findings);

/* Reading and converting one file, as psdump and psconv do. */

typedef struct psk_file psk_file;

typedef struct {
    const char *name; /* as the source has it */
    const char *fate; /* "approximated", "dropped" or "assumed" */
    const char *reason;
} psk_loss;

/* NULL only if there is no memory. */
PSK_API psk_file *psk_open(const char *path, const psk_options *options);
/* Why the file cannot be converted, or why the last psk_convert() failed, or NULL. */
PSK_API const char *psk_error(const psk_file *file);
/* More than 1 for a scene. */
PSK_API size_t psk_effect_count(const psk_file *file);
/* Gets a parameter that is numbers, by its name in pskit-psjson(5). Returns how many numbers it
 * has, or 0 if the effect does not state it. */
PSK_API size_t psk_parameter(const psk_file *file, size_t effect, const char *name,
                             double numbers[4]);
/* The effect in the format "glest", "txt", "json", "psys" or "psjson", or NULL on failure.
 * Children that would need files of their own are dropped. Asking again takes no more
 * memory. */
PSK_API const char *psk_convert(psk_file *file, size_t effect, const char *format);
/* What the last psk_convert() did not simply keep. NULL past the last one. */
PSK_API const psk_loss *psk_loss_at(const psk_file *file, size_t index);
PSK_API void psk_close(psk_file *file);

#ifdef __cplusplus
}
#endif

#endif
