/* Works out the new text of a path, and puts it into its file. */
#pragma once

#include "project/mentions.h"

/* Where `text` would lead on that route, going by its letters alone. */
const char *psk_end_of_route(psk_arena *arena, const psk_route *route, const char *text);

/* A path in the mention's style that leads to each route's `file` from that route's `base`. Pass
 * copies of its routes, changed to what they are to be. Those with no file are passed over. Returns
 * the mention's own text if that will do, and NULL if no one path does. */
const char *psk_path_for_routes(psk_arena *arena, const psk_mention *mention, psk_routes routes);
/* Why the mention cannot be changed to `text`, in words that can follow "since"; or NULL. */
const char *psk_why_not_repointed(psk_arena *arena, const psk_mention *mention, const char *text);

typedef struct {
    const psk_mention *mention;
    const char *text;
} psk_repointing;

typedef PSK_LIST(psk_repointing) psk_repointings;

/* Gives the bytes of `source` as they are, and with some of its mentions changed. Returns 0 or a
 * code for psk_file_error(). */
int psk_repoint(const psk_mentions *all, const psk_source *source, psk_repointings changes,
                psk_content *before, psk_content *after);
