/* Shares the terminal's width among the columns of a table. */
#include "psdump/columns.h"

#include "base/number.h"
#include "psdump/shorten.h"
#include "psdump/width.h"

enum { GAP = 2 };

/* The widths that a column comes down to. All columns reach one before any goes on to the next. */
typedef enum { NONE_CUT, FEW_CUT, NARROWEST, STAGE_COUNT } stage;

#define FEW 0.15 /* of a column's cells */

typedef struct {
    psdump_column heading;
    psk_strings texts, notes; /* one for each row */
    psdump_shortener shortener;
    size_t width, stages[STAGE_COUNT];
} column;

typedef PSK_LIST(column) layout;

psdump_cell psdump_figure_cell(psk_arena *arena, double number)
{
    return (psdump_cell){ psk_strdup(arena, psk_digits(number, PSK_DIGITS_DERIVED).text) };
}

/* A unit's file has the name of its folder, as in "mage/mage.xml". Gives that folder, or NULL. */
static const char *folder_of_unit(psk_arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *dot = slash ? strrchr(slash, '.') : NULL;

    if (!dot)
        return NULL;

    const char *folder = psk_strndup(arena, path, (size_t)(slash - path));
    const char *name = psk_strndup(arena, slash, (size_t)(dot - slash));

    return psk_ends_with(psk_concat(arena, "/", folder, ""), name) ? folder : NULL;
}

psdump_cell psdump_users_cell(psk_arena *arena, const char *const *paths, size_t count)
{
    psk_strings units = { 0 };

    for (size_t i = 0; i < count; i++)
        if (folder_of_unit(arena, paths[i]))
            PSK_PUSH(arena, units, paths[i]);
    if (units.count > 0) {
        paths = units.items;
        count = units.count;
    }
    return (psdump_cell){ count > 0 ? paths[0] : "",
                          count > 1 ? psk_sprintf(arena, " +%zu", count - 1) : NULL };
}

static size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

static size_t widest_cell(const column *c)
{
    size_t width = psdump_width_of(c->heading.title);

    for (size_t i = 0; i < c->texts.count; i++)
        width = larger(width, psdump_width_of(c->texts.items[i]) + strlen(c->notes.items[i]));
    return width;
}

static layout gather(psk_arena *arena, const psdump_column *columns, size_t count,
                     psdump_cells cells)
{
    layout all = { 0 };

    for (size_t i = 0; i < count; i++) {
        column one = { .heading = columns[i] };

        for (size_t at = i; at < cells.count; at += count) {
            const psdump_cell *cell = &cells.items[at];

            PSK_PUSH(arena, one.texts, psk_printable(arena, cell->text));
            PSK_PUSH(arena, one.notes, cell->note ? cell->note : "");
        }
        one.width = widest_cell(&one);
        PSK_PUSH(arena, all, one);
    }
    return all;
}

static void name_users(psk_arena *arena, column *c)
{
    PSK_EACH (path, c->texts) {
        const char *folder = folder_of_unit(arena, *path);

        *path = folder ? folder : *path;
    }

    psdump_shortener shortener = psdump_shortener_for(arena, c->texts);

    PSK_EACH (path, c->texts)
        *path = psdump_shortest_path(&shortener, *path);
    c->width = widest_cell(c);
}

static bool can_shrink(const column *c)
{
    return c->heading.kind != PSDUMP_FIGURE && c->heading.kind != PSDUMP_WORD;
}

static int compare_widths(const void *first, const void *second)
{
    size_t a = *(const size_t *)first;
    size_t b = *(const size_t *)second;

    return (a > b) - (a < b);
}

static void find_stages(psk_arena *arena, column *c)
{
    PSK_LIST(size_t) widths = { 0 };
    size_t title = psdump_width_of(c->heading.title);

    for (stage s = 0; s < STAGE_COUNT; s++)
        c->stages[s] = c->width;
    if (!can_shrink(c) || c->texts.count == 0)
        return;
    c->shortener = psdump_shortener_for(arena, c->texts);
    c->stages[NARROWEST] = title;
    for (size_t i = 0; i < c->texts.count; i++) {
        const char *text = c->texts.items[i];
        size_t note = strlen(c->notes.items[i]);

        if (c->heading.kind == PSDUMP_PATH)
            text = psdump_shortest_path(&c->shortener, text);
        PSK_PUSH(arena, widths, larger(title, psdump_width_of(text) + note));
        c->stages[NARROWEST] = larger(c->stages[NARROWEST], note + 1);
    }
    PSK_SORT(widths, compare_widths);

    size_t last = widths.count - 1;

    c->stages[NONE_CUT] = widths.items[last];
    c->stages[FEW_CUT] =
        larger(widths.items[last - (size_t)(FEW * (double)last)], c->stages[NARROWEST]);
}

static bool is_empty(const column *c)
{
    PSK_EACH (text, c->texts)
        if (**text)
            return false;
    return true;
}

/* An optional column gets only what the others leave when few of their cells are cut. */
static layout choose_columns(psk_arena *arena, layout all, size_t room)
{
    layout chosen = { 0 };
    size_t needed = 0;

    PSK_EACH (one, all)
        needed += one->heading.is_optional ? 0 : one->stages[FEW_CUT] + GAP;
    PSK_EACH (one, all) {
        if (one->heading.is_optional) {
            if (is_empty(one) || needed + one->stages[FEW_CUT] > room)
                continue;
            needed += one->stages[FEW_CUT] + GAP;
        }
        PSK_PUSH(arena, chosen, *one);
    }
    return chosen;
}

/* The widest column that has not come down to the stage, or NULL. */
static column *widest_above(layout all, stage s)
{
    column *found = NULL;

    PSK_EACH (one, all)
        if (one->width > one->stages[s] && (!found || one->width > found->width))
            found = one;
    return found;
}

static void share_room(layout all, size_t room)
{
    size_t total = (all.count - 1) * GAP;

    PSK_EACH (one, all)
        total += one->width;
    for (stage s = 0; s < STAGE_COUNT; s++)
        for (column *one; total > room && (one = widest_above(all, s)); total--)
            one->width--;
}

/* A text that is in several rows looks the same in each, unless their notes leave it other room. */
static void shorten_cells(psk_arena *arena, column *c)
{
    bool has_paths = c->heading.kind == PSDUMP_PATH;
    psk_map forms = { 0 };

    if (has_paths)
        psdump_choose_folders(&c->shortener, c->texts, c->width);
    for (size_t i = 0; i < c->texts.count; i++) {
        const char *text = c->texts.items[i];
        size_t room = c->width - strlen(c->notes.items[i]);
        const char *key = psk_sprintf(arena, "%zu %s", room, text);

        if (!psk_map_get(&forms, key)) {
            const char *form = has_paths ? psdump_shorten_path(&c->shortener, text, room)
                                         : psdump_shorten_text(&c->shortener, text, room);

            psk_map_set(arena, &forms, key, psk_strdup(arena, form));
        }
        c->texts.items[i] = psk_map_get(&forms, key);
    }
    c->width = widest_cell(c);
}

static layout fit(psk_arena *arena, layout all, size_t room)
{
    PSK_EACH (one, all) {
        if (one->heading.kind == PSDUMP_USER)
            name_users(arena, one);
        find_stages(arena, one);
    }
    all = choose_columns(arena, all, room);
    share_room(all, room);
    PSK_EACH (one, all)
        if (can_shrink(one))
            shorten_cells(arena, one);
    return all;
}

/* Row 0 has the titles. */
static const char *text_at(psk_arena *arena, const column *c, size_t row)
{
    if (row == 0)
        return c->heading.title;
    return psk_concat(arena, c->texts.items[row - 1], c->notes.items[row - 1], "");
}

static void put_row(psk_text *out, layout all, size_t row)
{
    size_t owed = 0; /* spaces, which are put only if text follows */

    PSK_EACH (one, all) {
        const char *text = text_at(out->arena, one, row);
        size_t spare = one->width - psdump_width_of(text);
        size_t before = one->heading.kind == PSDUMP_FIGURE ? spare : 0;

        owed += before;
        if (*text) {
            psk_put_repeated(out, ' ', owed);
            psk_put(out, text);
            owed = 0;
        }
        owed += spare - before + GAP;
    }
    psk_put_char(out, '\n');
}

void psdump_print_columns(cli *c, const psdump_column *columns, size_t count, psdump_cells cells)
{
    layout all = gather(c->arena, columns, count, cells);
    size_t room = cli_output_width();
    psk_text out = { .arena = c->arena };

    if (room > 0)
        all = fit(c->arena, all, room);
    for (size_t row = 0; row <= cells.count / count; row++)
        put_row(&out, all, row);
    cli_print(c, psk_string(&out));
}
