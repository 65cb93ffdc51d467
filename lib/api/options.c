/* Options, as a caller sets them. */
#include "project/options.h"
#include "api/object.h"
#include "fs/enter.h"
#include "fs/system_paths.h"

typedef struct {
    psk_arena arena;
    psk_options options;
    const char *name, *value, *error;
} options_box;

psk_options *psk_options_new(void)
{
    options_box *box = calloc(1, sizeof *box);

    if (!box)
        return NULL;
    box->options = psk_default_options(&box->arena);
    return &box->options;
}

static void set_option(void *context)
{
    options_box *box = context;

    box->error = psk_set_option(&box->options, box->name, box->value);
}

const char *psk_options_set(psk_options *options, const char *name, const char *value)
{
    if (!options)
        return "the defaults cannot be changed; psk_options_new() makes options that can";
    if (!name)
        return "there is no such option";

    options_box *box = (options_box *)options->arena;

    box->name = name;
    box->value = value;
    return psk_enter(&box->arena, set_option, box) ? box->error : PSK_NO_MEMORY;
}

bool psk_options_set_files(psk_options *options, const psk_files *files)
{
    if (!options || (files && !(files->status && files->read && files->list)))
        return false;
    options->files = files ? *files : (psk_files){ 0 };
    return true;
}

void psk_options_free(psk_options *options)
{
    psk_free_object(options ? options->arena : NULL);
}

_Static_assert(PSK_PATH_ROOM == PSK_PATH_SIZE, "callers make room for the longest path");

const char *psk_slashed_path(const char *typed, char room[PSK_PATH_ROOM])
{
    return typed && room && psk_convert_path(typed, room) ? room : typed;
}
