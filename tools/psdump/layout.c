/* Lines up the rows of an emitter's table, and wraps those that are too long. */
#include "psdump/rows.h"

#include "psdump/width.h"

enum {
    INDENT = 2,
    GAP = 2,
    NAME_COLUMN = 14,
    /* Wider cells do not widen their column. They push the rest of their own row along. */
    WIDEST_NAME = 18,
    WIDEST_CELL = 30,
    NARROWEST_VALUES = 16,
    NARROWEST_WRAP = 16, /* with less room than this, wrapping is left to the terminal */
};

typedef struct {
    psk_text *out;
    size_t at;     /* the column that the text has reached */
    size_t indent; /* of a line that goes on */
    size_t room;   /* 0 for no limit */
} line;

typedef struct {
    size_t value, remark; /* where each starts */
} columns;

static bool wraps(const line *l)
{
    return l->room >= l->indent + NARROWEST_WRAP;
}

static void start_line(line *l)
{
    psk_put_char(l->out, '\n');
    l->at = 0;
}

static void move_to(line *l, size_t column)
{
    psk_put_repeated(l->out, ' ', column - l->at);
    l->at = column;
}

/* Starts at `column`, or as soon after it as there is room. Breaks only at spaces. */
static void put_words(line *l, size_t column, const char *text)
{
    size_t next = l->at + GAP > column ? l->at + GAP : column;

    for (text = psk_printable(l->out->arena, text); *text;) {
        const char *word = psk_strndup(l->out->arena, text, strcspn(text, " "));
        size_t width = psdump_width_of(word);
        size_t spaces = strspn(text + strlen(word), " ");

        if (wraps(l) && next > l->indent && next + width > l->room) {
            start_line(l);
            next = l->indent;
        }
        move_to(l, next);
        psk_put(l->out, word);
        l->at += width;
        next = l->at + spaces;
        text += strlen(word) + spaces;
    }
}

static size_t width_of(psk_arena *arena, const char *text)
{
    return psdump_width_of(psk_printable(arena, text));
}

static void widen(size_t *width, size_t needed, size_t most)
{
    if (needed > *width && needed <= most)
        *width = needed;
}

/* The values give up room, so that the remarks of most rows fit on the terminal. */
static columns columns_for(psk_arena *arena, psdump_rows rows, size_t room)
{
    size_t names = 0;
    size_t values = 0;
    size_t remarks = 0;

    PSK_EACH (row, rows) {
        widen(&names, width_of(arena, row->name), WIDEST_NAME);
        widen(&values, *row->name ? width_of(arena, row->value) : 0, WIDEST_CELL);
        widen(&remarks, width_of(arena, row->remark), WIDEST_CELL);
    }

    size_t start = NAME_COLUMN + names + GAP;

    while (room > 0 && values > NARROWEST_VALUES && start + values + GAP + remarks > room)
        values--;
    return (columns){ .value = start, .remark = start + values + GAP };
}

/* One that does not fit beside its value goes below it. */
static void put_remark(line *l, size_t column, const char *remark, bool color)
{
    size_t width = width_of(l->out->arena, remark);

    if (!*remark)
        return;
    if (wraps(l) && (column + width > l->room || l->at + GAP + width > l->room)) {
        start_line(l);
        if (l->indent + width > l->room)
            l->indent = NAME_COLUMN + GAP;
        column = l->indent;
    }
    psk_put(l->out, color ? "\033[2m" : "");
    put_words(l, column, remark);
    psk_put(l->out, color ? "\033[0m" : "");
}

void psdump_put_rows(psk_text *out, psdump_rows rows, const psdump_style *style)
{
    columns at = columns_for(out->arena, rows, style->width);
    const char *group = "";

    PSK_EACH (row, rows) {
        line l = { .out = out,
                   .indent = *row->name ? at.value : NAME_COLUMN,
                   .room = style->width };

        put_words(&l, INDENT, psk_equal(row->group, group) ? "" : row->group);
        put_words(&l, NAME_COLUMN, row->name);
        put_words(&l, l.indent, row->value);
        put_remark(&l, at.remark, row->remark, style->color);
        psk_put_char(out, '\n');
        group = row->group;
    }
}
