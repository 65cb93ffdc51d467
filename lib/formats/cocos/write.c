/* From a stated effect to a plist or a pex. */
#include "formats/cocos/cocos.h"

#include "base/number.h"
#include "formats/cocos/blend.h"
#include "syntax/xml.h"

#include <math.h>

typedef struct {
    psk_text *out;
    const psk_effect *effect;
    cocos_units units;
} writer;

/* For a row that is not set. The text is NULL if the engine loads the file without it. */
static cocos_literal stand_in(const writer *w, cocos_row row)
{
    if (!w->units.is_pex)
        return (cocos_literal){ "integer", row == COCOS_TYPE ? "0" : NULL };
    if (!(cocos_rows[row].flags & PSK_CUSTOMARY))
        return (cocos_literal){ 0 };
    if (cocos_rows[row].flags & PSK_IS_BLEND)
        return (cocos_literal){ .text = psk_sprintf(
                                    w->out->arena, "%d",
                                    row == COCOS_BLEND_SOURCE ? SRC_ALPHA : ONE_MINUS_SRC_ALPHA) };
    return (cocos_literal){ .text = row == COCOS_DURATION ? "-1" : "0" };
}

/* The text is NULL for what is left out. */
static cocos_literal literal_for(const writer *w, cocos_key key)
{
    cocos_literal written = cocos_written(w->effect, &w->units, key);
    const psk_value *value = cocos_value_of(w->effect, key.row);
    psk_type type = cocos_rows[key.row].type;

    if (written.text)
        return written;
    if (value && cocos_is_text(key.row))
        return (cocos_literal){ "string", value->text };

    double number = value ? cocos_from_effect(&w->units, key, value->n[key.part]) : NAN;

    if (!isfinite(number))
        return stand_in(w, key.row);

    psk_numeral numeral =
        psk_digits(type == PSK_TYPE_INTEGER ? round(number) : number, psk_digits_for(value));
    const char *text = psk_strdup(w->out->arena, numeral.text);

    if (type == PSK_TYPE_BOOL)
        return (cocos_literal){ number != 0 ? "true" : "false", text };
    return (cocos_literal){ type == PSK_TYPE_INTEGER ? "integer" : "real", text };
}

/* The name that an unknown entry had in its file, or NULL for any other extra. */
static const char *unknown_name(const psk_extra *extra)
{
    bool is_unknown =
        extra->value->type == PSK_TYPE_JSON && psk_starts_with(extra->key, COCOS_UNKNOWN);

    return is_unknown ? extra->key + strlen(COCOS_UNKNOWN) : NULL;
}

void cocos_write_plist(psk_text *out, const psk_effect *stated, psk_scale scale)
{
    writer w = { out, stated, cocos_units_of(stated, scale) };
    psk_extras extras = psk_sorted_extras(out->arena, stated);

    psk_put(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                 "<!DOCTYPE plist PUBLIC \"-//Apple//DTD PLIST 1.0//EN\" "
                 "\"http://www.apple.com/DTDs/PropertyList-1.0.dtd\">\n"
                 "<plist version=\"1.0\">\n<dict>\n");
    COCOS_EACH_ROW (row) {
        COCOS_EACH_PART (key, row) {
            cocos_literal literal = literal_for(&w, key);

            if (!literal.text)
                continue;
            cocos_put_plist_key(out, cocos_plist_key(out->arena, key), 1);
            cocos_put_plist_literal(out, literal, 1);
        }
    }
    PSK_EACH (extra, extras) {
        if (!unknown_name(extra))
            continue;
        cocos_put_plist_key(out, unknown_name(extra), 1);
        cocos_put_plist_value(out, extra->value->node, 1);
    }
    psk_put(out, "</dict>\n</plist>\n");
}

/* What the file had in a known element besides its rows, or NULL. */
static const psk_node *rest_of(const writer *w, const char *element)
{
    const psk_value *rest =
        psk_extra_of(w->effect, psk_concat(w->out->arena, COCOS_UNKNOWN, element, ""));

    return rest && rest->type == PSK_TYPE_JSON ? rest->node : NULL;
}

static void put_row_element(const writer *w, psk_text *out, cocos_row first)
{
    cocos_element element = cocos_empty_element(out->arena, cocos_pex_element(first));
    const psk_node *rest = rest_of(w, element.name);

    for (cocos_row row = first; row <= cocos_last_pex_row(first); row++) {
        COCOS_EACH_PART (key, row) {
            const char *text = literal_for(w, key).text;

            if (text)
                psk_put_xml_attribute(&element.attributes, cocos_pex_attribute(key), text);
        }
    }
    if (element.attributes.size > 0 || rest)
        cocos_put_pex_element(out, element, rest, 1);
}

void cocos_write_pex(psk_text *out, const psk_effect *stated, psk_scale scale)
{
    writer w = { out, stated, cocos_units_of(stated, scale) };
    psk_extras extras = psk_sorted_extras(out->arena, stated);
    cocos_element root = cocos_empty_element(out->arena, COCOS_PEX_ROOT);

    COCOS_EACH_ELEMENT (row)
        put_row_element(&w, &root.inside, row);
    PSK_EACH (extra, extras) {
        const char *name = unknown_name(extra);

        if (name && cocos_find_pex_element(name) == COCOS_ROW_COUNT)
            cocos_put_pex_elements(&root.inside, name, extra->value->node, 1);
    }
    cocos_put_pex_element(out, root, rest_of(&w, COCOS_ROOT_KEY), 0);
}
