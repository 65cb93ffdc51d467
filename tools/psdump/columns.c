/* Shares the terminal's width among the columns of a table. */
#include "psdump/columns.h"

enum { GAP = 2, NARROWEST_PATH = 10 };

typedef struct {
    psdump_column_kind kind;
    psk_strings texts, notes; /* the title's, and then each row's */
    size_t width, note_width; /* the first includes the second */
    size_t least_width;
    size_t share; /* of the room, beside other columns of paths */
} column;

typedef PSK_LIST(column) layout;

static size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

static size_t widest(psk_strings texts)
{
    size_t width = 0;

    PSK_EACH (text, texts)
        width = larger(width, psdump_width_of(*text));
    return width;
}

static void add_cell(psk_arena *arena, column *to, psdump_cell cell)
{
    PSK_PUSH(arena, to->texts, psk_printable(arena, cell.text));
    PSK_PUSH(arena, to->notes, cell.more > 0 ? psk_sprintf(arena, " +%zu", cell.more) : "");
}

static layout measure(psk_arena *arena, const psdump_column *columns, size_t count,
                      psdump_cells cells)
{
    layout all = { 0 };
    size_t share = 2;

    for (size_t i = 0; i < count; i++) {
        column one = { .kind = columns[i].kind, .share = share };

        add_cell(arena, &one, (psdump_cell){ columns[i].title, 0 });
        for (size_t at = i; at < cells.count; at += count)
            add_cell(arena, &one, cells.items[at]);
        one.note_width = widest(one.notes);
        one.width = one.least_width = widest(one.texts) + one.note_width;
        if (one.kind == PSDUMP_PATH) {
            size_t least =
                larger(NARROWEST_PATH * share, strlen(columns[i].title)) + one.note_width;

            one.least_width = least < one.width ? least : one.width;
            share = 1;
        }
        PSK_PUSH(arena, all, one);
    }
    return all;
}

/* The column that has the most room for its share and can give some up, or NULL. */
static column *roomiest(layout all)
{
    column *found = NULL;

    PSK_EACH (one, all)
        if (one->width > one->least_width &&
            (!found || one->width * found->share > found->width * one->share))
            found = one;
    return found;
}

static void fit(layout *all, size_t room)
{
    size_t least = 0;
    size_t total = 0;
    size_t count = 0;
    bool has_path = false;

    PSK_EACH (one, *all) {
        size_t gap = count > 0 ? GAP : 0;

        least += gap + one->least_width;
        if (least > room && has_path)
            break;
        /* Rows mean nothing without their names, so these take whatever room there is. */
        if (least > room && one->kind == PSDUMP_PATH)
            one->least_width = one->note_width + 1;
        has_path = has_path || one->kind == PSDUMP_PATH;
        total += gap + one->width;
        count++;
    }
    all->count = count;
    for (column *one; total > room && (one = roomiest(*all)); total--)
        one->width--;
}

static void put_row(psk_text *out, layout all, size_t row)
{
    size_t owed = 0; /* spaces, which are put only if text follows */

    PSK_EACH (one, all) {
        const char *text = psk_concat(out->arena, one->texts.items[row], one->notes.items[row], "");
        size_t width = psdump_width_of(text);
        size_t spare = larger(one->width, width) - width;
        size_t before = one->kind == PSDUMP_FIGURE ? spare : 0;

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
    layout all = measure(c->arena, columns, count, cells);
    size_t room = cli_output_width();
    psk_text out = { .arena = c->arena };

    if (room > 0) {
        fit(&all, room);
        PSK_EACH (one, all)
            if (one->kind == PSDUMP_PATH)
                psdump_shorten_paths(c->arena, one->texts, one->width - one->note_width);
    }
    for (size_t row = 0; row <= cells.count / count; row++)
        put_row(&out, all, row);
    cli_print(c, psk_string(&out));
}
