/* Paths as strings. Nothing here touches the disk. */
#pragma once

#include "base/arena.h"
#include "base/map.h"

/* A path that a user gave, in the form that the rest take: on Windows, with '/' for '\'. */
const char *psk_given_path(psk_arena *arena, const char *given);
bool psk_is_absolute(const char *path);
/* Whether it is "/", or on Windows a drive or a share, which has no folder above it. */
bool psk_is_root(const char *path);
/* What follows the root, or all of a relative path. */
const char *psk_without_root(const char *path);
/* The path as it stands in a URI, with "file://" before it if it is absolute. */
const char *psk_uri_of(psk_arena *arena, const char *path);

const char *psk_join(psk_arena *arena, const char *folder, const char *path);
/* Without ".", ".." and doubled slashes. */
const char *psk_normalize(psk_arena *arena, const char *path);
/* The same, where `out` has room for two bytes more than the length of `path`. */
const char *psk_normalize_into(char *out, const char *path);
const char *psk_folder_of(psk_arena *arena, const char *path);
/* The name without its last extension. */
const char *psk_stem_of(psk_arena *arena, const char *path);
/* The last extension with its dot, or "". */
const char *psk_extension_of(const char *path);

/* These two take normalized absolute paths. */

/* What follows `folder` in `path`: "" for the folder itself, NULL for a path outside it. */
const char *psk_below(const char *folder, const char *path);
/* `path` itself if there is no way, as from one drive to another. */
const char *psk_relative(psk_arena *arena, const char *folder, const char *path);

/* The value for an absolute `path`, or for the nearest folder above it that has one; or NULL. */
void *psk_nearest(psk_arena *arena, const psk_map *map, const char *path);

/* A name that every engine and file system takes: only a-z, 0-9, '-' and '_'. */
const char *psk_plain_name(psk_arena *arena, const char *name);
/* Matches as .gitignore does: `*` stays in one folder, `**` spans them, a pattern with no slash
 * matches at any depth, and a folder stands for all that is in it. */
bool psk_glob_matches(const char *pattern, const char *path);

static inline const char *psk_name_of(const char *path)
{
    const char *slash = strrchr(path, '/');

    return slash ? slash + 1 : path;
}
