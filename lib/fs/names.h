/* File names as Windows and macOS see them. Nothing here touches the disk. */
#pragma once

#include "base/arena.h"

/* The same for two texts that differ only in letter case, in any script. */
const char *psk_fold_case(psk_arena *arena, const char *text);
/* `name`, or if Windows lets no file have it, a name like it: "con_.png" for "con.png". */
const char *psk_portable_name(psk_arena *arena, const char *name);
