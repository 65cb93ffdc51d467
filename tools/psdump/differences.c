/* Cuts the table of a use down to what sets it apart from its file's. */
#include "psdump/rows.h"

/* Such rows have no name that tells them apart, so their group is compared as a whole. */
static bool is_in_list(const psdump_row *row)
{
    return !*row->name || psk_equal(row->group, "children");
}

static const char *name_of(const psdump_row *row)
{
    return is_in_list(row) ? row->group : row->name;
}

/* All that `rows` say in the place of `row`, or "". */
static const char *text_in_place_of(psk_arena *arena, psdump_rows rows, const psdump_row *row)
{
    psk_text text = { .arena = arena };

    PSK_EACH (other, rows)
        if (psk_equal(other->group, row->group) && psk_equal(name_of(other), name_of(row)))
            psk_putf(&text, "%s\t%s\t%s\n", other->name, other->value, other->remark);
    return psk_string(&text);
}

static const char *names_gone(psk_arena *arena, psdump_rows rows, psdump_rows above)
{
    psk_text names = { .arena = arena };
    const char *last = "";

    PSK_EACH (row, above) {
        if (*text_in_place_of(arena, rows, row) || psk_equal(name_of(row), last))
            continue;
        last = name_of(row);
        psk_putf(&names, "%s%s", names.size > 0 ? ", " : "", last);
    }
    return psk_string(&names);
}

psdump_rows psdump_rows_that_differ(psk_arena *arena, psdump_rows rows, psdump_rows above)
{
    psdump_rows kept = { 0 };
    const char *gone = names_gone(arena, rows, above);

    PSK_EACH (row, rows)
        if (!psk_equal(text_in_place_of(arena, rows, row), text_in_place_of(arena, above, row)))
            PSK_PUSH(arena, kept, *row);
    if (*gone)
        PSK_PUSH(arena, kept, (psdump_row){ "without", "", gone, "" });
    return kept;
}
