/* An open file. */
#pragma once

#include "api/object.h"
#include "project/project.h"

/* What a caller has been given lasts until the file is closed, so each is made only once. */
typedef struct {
    size_t effect;
    const psk_format *target;
    const char *text, *refusal;
    PSK_LIST(psk_loss) losses;
} psk_converted_text;

struct psk_file {
    psk_arena arena;
    psk_options options;
    const char *path;
    const psk_fs *fs;
    psk_effects effects; /* as stated */
    psk_effects played;
    psk_problem fault; /* why it cannot be used; its text is NULL if it can */
    psk_problem error; /* the same, or else of the last conversion */
    psk_arena *scratch;
    psk_map conversions;
    psk_converted_text last;
};
