/* Tables that fit the terminal. */
#pragma once

#include "common/cli.h"

typedef enum {
    PSDUMP_FIGURE, /* stands to the right, and is never shortened */
    PSDUMP_WORD,   /* stands to the left, and is never shortened */
    PSDUMP_TEXT,   /* may be cut */
    PSDUMP_PATH,   /* may lose folders, and then be cut */
    PSDUMP_USER,   /* the path of a file that uses others, which a terminal shows by name alone */
} psdump_column_kind;

typedef struct {
    const char *title;
    psdump_column_kind kind;
    bool is_optional; /* a terminal leaves it out if it is empty, or if there is no room */
} psdump_column;

typedef struct {
    const char *text;
    const char *note; /* follows the text, and is never cut; may be NULL */
} psdump_cell;

typedef PSK_LIST(psdump_cell) psdump_cells;

/* To 6 digits. */
psdump_cell psdump_figure_cell(psk_arena *arena, double number);
/* Names one of them, a unit if there is any, and counts the others of its sort. */
psdump_cell psdump_users_cell(psk_arena *arena, const char *const *paths, size_t count);

/* Prints the titles, and then `cells` row by row, made safe for a terminal. */
void psdump_print_columns(cli *c, const psdump_column *columns, size_t count, psdump_cells cells);
