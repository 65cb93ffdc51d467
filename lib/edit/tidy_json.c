/* Gives each member a line of its own, but leaves short objects and arrays on one. This walks the
 * text, which is valid JSON, since the tree has no commas or colons. */
#include "edit/tidier.h"

#include "syntax/json_reader.h"

/* Without white space. It is a little more than the longest row of json_writer.c. */
enum { LONGEST_ROW = 128 };

typedef enum {
    EMPTY,
    ROW,      /* short, on one line, and an array of scalars */
    SHORT,    /* any other that is short and on one line */
    LONG,     /* its first line is too long to read */
    LAID_OUT, /* over several lines */
} shape;

typedef enum {
    ON_ONE_LINE,
    OPENED, /* from one line to one for each item */
    AS_LAID_OUT,
} layout;

static size_t skip_spaces(const psk_tidier *t, size_t at)
{
    return at + strspn(t->bytes + at, PSK_SPACES);
}

static bool is_container(const psk_tidier *t, size_t at)
{
    return psk_is_among(t->bytes[at], "[{");
}

static size_t end_of_scalar(const psk_tidier *t, size_t at)
{
    if (t->bytes[at] == '"')
        return psk_json_string_end(t->bytes, at);
    return at + strcspn(t->bytes + at, PSK_SPACES ",]}");
}

static shape shape_at(const psk_tidier *t, size_t start)
{
    size_t depth = 0, width = 0;
    bool is_row = t->bytes[start] == '[';

    if (psk_is_among(t->bytes[skip_spaces(t, start + 1)], "]}"))
        return EMPTY;
    for (size_t at = start, size; width <= LONGEST_ROW; at += size) {
        char c = t->bytes[at];

        size = c == '"' ? end_of_scalar(t, at) - at : 1;
        width += psk_is_space(c) ? 0 : size;
        is_row = is_row && (at == start || !is_container(t, at));
        depth += is_container(t, at);
        if (psk_is_among(c, "]}") && --depth == 0)
            return is_row ? ROW : SHORT;
        if (!c || psk_is_among(c, "\r\n"))
            return LAID_OUT;
    }
    return LONG;
}

static layout layout_of(shape own, layout around)
{
    if (own == EMPTY || own == ROW || around == ON_ONE_LINE)
        return ON_ONE_LINE;
    if (own == LAID_OUT)
        return AS_LAID_OUT;
    /* Among lines that somebody has laid out, one line is a choice. */
    return own == SHORT && around == AS_LAID_OUT ? ON_ONE_LINE : OPENED;
}

static size_t tidy_value(psk_tidier *t, size_t at, size_t depth, layout around);

/* Returns the end of the member or the array's item at `at`. */
static size_t tidy_item(psk_tidier *t, size_t at, bool has_key, size_t depth, layout around)
{
    if (has_key) {
        size_t colon = skip_spaces(t, end_of_scalar(t, at));

        at = skip_spaces(t, colon + 1);
        psk_join_line(t, colon, "");
        psk_join_line(t, at, " ");
    }
    return tidy_value(t, at, depth, around);
}

static bool has_own_line(const psk_tidier *t, size_t at)
{
    return psk_has_line_break(t->document, psk_space_before(t->document, at));
}

/* Returns the end of the object or array at `start`. */
static size_t tidy_container(psk_tidier *t, size_t start, size_t depth, layout own)
{
    bool is_object = t->bytes[start] == '{';
    size_t at = skip_spaces(t, start + 1);

    if (own != ON_ONE_LINE)
        psk_start_line(t, at, depth + 1);
    for (;;) {
        at = skip_spaces(t, tidy_item(t, at, is_object, depth + 1, own));
        if (t->bytes[at] != ',')
            break;
        psk_join_line(t, at, "");
        at = skip_spaces(t, at + 1);

        /* A table of numbers keeps its rows. */
        bool stays_in_row =
            own == AS_LAID_OUT && !is_object && !is_container(t, at) && !has_own_line(t, at);

        if (own == ON_ONE_LINE || stays_in_row)
            psk_join_line(t, at, " ");
        else
            psk_start_line(t, at, depth + 1);
    }
    if (own != ON_ONE_LINE)
        psk_start_line(t, at, depth);
    return at + 1;
}

static size_t tidy_value(psk_tidier *t, size_t at, size_t depth, layout around)
{
    if (!is_container(t, at))
        return end_of_scalar(t, at);

    shape own = shape_at(t, at);

    if (own != EMPTY)
        return tidy_container(t, at, depth, layout_of(own, around));
    at = skip_spaces(t, at + 1);
    psk_join_line(t, at, "");
    return at + 1;
}

void psk_tidy_json(psk_tidier *t)
{
    size_t start = skip_spaces(t, psk_bom_size(t->bytes, t->document->content.size));

    psk_start_line(t, start, 0);
    tidy_value(t, start, 0, OPENED);
}
