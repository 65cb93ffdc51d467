#pragma once

#include "common/cli.h"

typedef struct {
    bool diff, check;
} psedit_settings;

typedef enum {
    PSEDIT_CHANGED,
    PSEDIT_MOVED,
    PSEDIT_MADE,
    PSEDIT_REMOVED,
    PSEDIT_FATE_COUNT
} psedit_fate;

typedef struct {
    cli *c;
    const psedit_settings *settings;
    psk_edit_command command;
    bool reads_input; /* the one path is "-" */
    size_t by_fate[PSEDIT_FATE_COUNT], total;
    bool patch_leaves_folder;
} psedit_run;

/* options.c */
bool psedit_is_assignment(const char *word);

/* report.c */
/* For psk_edit_settings, with a psedit_run as its context. */
void psedit_take_file(void *context, const psk_edited_file *file);
void psedit_tell_summary(const psedit_run *run);

/* git_patch.c */
void psedit_put_git_patch(psk_text *out, const psk_edited_file *file, bool for_terminal);

static inline bool psedit_changes_bytes(const psk_edited_file *file)
{
    return file->before_size != file->after_size ||
           memcmp(file->before, file->after, file->after_size) != 0;
}
