/* Converting effects, as psconv does. Include pskit.h instead. See pskit-convert(3). */
#ifndef PSKIT_CONVERT_H
#define PSKIT_CONVERT_H

/* What became of one value. Later releases may add members. */
typedef struct {
    const char *name;   /* as the source has it */
    const char *value;  /* in words */
    const char *child;  /* the child that it belongs to, or NULL */
    size_t line;        /* or 0 if it is not written anywhere */
    const char *fate;   /* "kept", "approximated", "dropped" or "assumed" */
    const char *reason; /* or NULL */
    bool is_loss;       /* it is approximated or dropped, and is no comment */
    bool is_general;    /* it is assumed of every effect in these formats */
} psk_ledger_row;

/* It comes in arrays, so it never gains a member. */
typedef struct {
    const char *path; /* as the user would write it */
    bool is_input;    /* the run also reads it, and it was right already */
} psk_saved_file;

/* What came of one effect. Later releases may add members. */
typedef struct {
    psk_code code;
    const char *error;  /* why it is not converted, or NULL if a listener has been told */
    const char *input;  /* its file, with "#NAME" for a use */
    const char *system; /* its name in a scene, or NULL */
    const char *from;   /* the formats' names; NULL for an input that is no effect */
    const char *to;
    bool is_in_batch; /* the paths are several, a folder, or a unit that goes to a folder */

    /* Those in memory, or else those on the disk. The effect itself is first. */
    const psk_output *outputs;
    size_t output_count;
    const psk_saved_file *files;
    size_t file_count;

    const psk_ledger_row *const *ledger;
    size_t ledger_count;
    size_t kept; /* how many values are, whether or not the ledger lists them */
    const psk_comparison *comparison; /* or NULL */
    const char *manifest;             /* the path of the run's manifest, or NULL if it saved none */
    /* Its file is converted more than once, and this is a further version: the effect as a unit
     * changes it, or else with another splash. */
    bool is_changed_use, has_other_splash;
} psk_converted;

/* All zeros is the defaults. The members are psconv's flags, unless they say otherwise. */
typedef struct {
    const char *to; /* NULL: as the extension of `output` says */
    const char *kind, *engine;
    double scale; /* 0 means 1 */
    bool resolve, strict, compare, no_copy_assets;
    bool brief; /* for speed, the ledger gives no lines, and only counts the kept values */

    /* The rest is for psk_convert_paths(). */
    const char *output; /* NULL: the one result stays in memory */
    bool force;
    /* Gets each result, in order, once all is saved. It lasts until this returns. */
    void (*take)(void *context, const psk_converted *result);
    /* A file for the caller's account of the run, which is guarded as the outputs are. It gets what
     * `report_text` returns after the last result. */
    const char *report;
    const char *(*report_text)(void *context);
    void *context;
} psk_convert_settings;

/* Converts an effect of an open file to outputs in memory: itself, and its children, textures,
 * models and scripts. `listener` hears of those that cannot come along. The result needs nothing of
 * `file`. NULL only if there is no memory: see its code. */
PSK_API psk_converted *psk_convert_in_memory(psk_file *file, size_t effect,
                                             const psk_convert_settings *settings,
                                             const psk_listener *listener);
PSK_API void psk_converted_free(psk_converted *result);

/* Converts files and folders, and saves the results. Returns the worst that happened. */
PSK_API psk_code psk_convert_paths(const char *const *paths, size_t count,
                                   const psk_options *options, const psk_convert_settings *settings,
                                   const psk_listener *listener);

typedef struct {
    const char *name; /* as the source has it */
    const char *fate; /* "approximated", "dropped" or "assumed" */
    const char *reason;
} psk_loss;

/* The effect alone, in the format "json" (or "psjson"), or any other of psk_format_at(); or NULL on
 * failure. Children that would need files of their own are dropped. Asking again takes no more
 * memory. */
PSK_API const char *psk_convert(psk_file *file, size_t effect, const char *format);
/* What the last psk_convert() did not simply keep. NULL past the last one. */
PSK_API const psk_loss *psk_loss_at(const psk_file *file, size_t index);

#endif
