/* Tables that fit the terminal. */
#pragma once

#include "common/cli.h"

typedef enum {
    PSDUMP_FIGURE, /* stands to the right, and is never shortened */
    PSDUMP_WORD,   /* stands to the left, and is never shortened */
    PSDUMP_PATH,   /* a path or a name, which is shortened so that it stays distinct */
} psdump_column_kind;

typedef struct {
    const char *title;
    psdump_column_kind kind;
} psdump_column;

typedef struct {
    const char *text;
    size_t more; /* above 0, "+N" follows the text: how many others there is no room to name */
} psdump_cell;

typedef PSK_LIST(psdump_cell) psdump_cells;

/* Prints the titles, and then `cells` row by row, made safe for a terminal. The first column of
 * paths gets the most room, and a terminal that is too narrow loses the last columns. */
void psdump_print_columns(cli *c, const psdump_column *columns, size_t count, psdump_cells cells);

/* shorten.c. All of its text is from psk_printable(). */

/* How many columns of a terminal it takes. */
size_t psdump_width_of(const char *text);
/* Replaces each path that is too wide. Paths that differ still differ afterwards. */
void psdump_shorten_paths(psk_arena *arena, psk_strings paths, size_t room);
