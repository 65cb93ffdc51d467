/* Lists all that a run's mods hold, and not only the files that a search takes for inputs. */
#pragma once

#include "project/project.h"

typedef struct {
    PSK_LIST(const psk_input *) inputs;
    psk_map real; /* the paths that are known to have no link in them */
} psk_all_files;

/* The batch's inputs, and the files of its whole mods and of `folders`, by path. Hidden files are
 * left out, but excluded ones are not. */
psk_all_files psk_list_all_files(psk_arena *arena, const psk_batch *batch, psk_strings folders);
