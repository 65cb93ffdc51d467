/* From a stated effect to Glest XML, row by row. */
#include "formats/glest/glest.h"

#include "base/number.h"
#include "fs/path.h"
#include "syntax/xml.h"

#include <limits.h>
#include <math.h>

typedef struct {
    psk_text *out;
    const psk_effect *effect;
    psk_engine engine;
    psk_kind kind;
    bool is_override; /* then a default is written too, since it replaces the child's value */
} writer;

/* An element being put together. It is kept only if something in it is needed. */
typedef struct {
    psk_text attributes, children;
    bool needed;
} element;

static void put_members(const writer *w, psk_fields fields, const char *key, size_t depth,
                        element *e);

static const char *text_of(const writer *w, const psk_field *row, const psk_value *value,
                           size_t part)
{
    psk_arena *arena = w->out->arena;
    double number = value->n[part];

    if (row->type == PSK_TYPE_BOOL)
        return number != 0 ? "true" : "false";
    if (row->type == PSK_TYPE_PATH && (w->engine == PSK_GAE || !glest_variable_in(value->text)))
        return glest_legal_path(arena, value->text);
    if (row->type == PSK_TYPE_PATH || row->type == PSK_TYPE_TEXT || row->type == PSK_TYPE_CHOICE)
        return value->text;
    if (row->type == PSK_TYPE_INTEGER)
        number = round(psk_clamp(number, INT_MIN, INT_MAX));
    return psk_strdup(arena, psk_digits(number, psk_digits_for(value)).text);
}

static bool fetch(const writer *w, const psk_field *row, const char *key, psk_value *value,
                  element *e)
{
    if (!psk_fetch(w->effect, row, key, PSK_DEFAULT_SCALE, value))
        return false;

    psk_value fallback = psk_parse_value(row, row->fallback ? row->fallback : "");

    if (!row->fallback || w->is_override || (row->flags & PSK_CUSTOMARY) ||
        !glest_reads(row, w->engine, w->kind) || !psk_same_value(value, &fallback))
        e->needed = true;
    return true;
}

static void put_element(psk_text *out, const char *name, size_t depth, const element *e)
{
    psk_put_repeated(out, '\t', depth);
    psk_putf(out, "<%s%s%s>\n", name, psk_string(&e->attributes),
             e->children.size > 0 || depth == 0 ? "" : "/");
    if (e->children.size == 0 && depth > 0)
        return;
    psk_put(out, psk_string(&e->children));
    psk_put_repeated(out, '\t', depth);
    psk_putf(out, "</%s>\n", name);
}

static element new_element(const writer *w)
{
    return (element){ .attributes.arena = w->out->arena, .children.arena = w->out->arena };
}

static void fill_children(const writer *w, size_t depth, element *e)
{
    PSK_EACH (child, w->effect->children) {
        writer inside = { .out = w->out,
                          .effect = child->overrides,
                          .engine = w->engine,
                          .kind = PSK_UNIT,
                          .is_override = true };
        element reference = new_element(w);

        if (!child->path)
            continue;
        psk_put_xml_attribute(&reference.attributes, "path",
                              glest_legal_path(w->out->arena, child->path));
        if (child->overrides)
            put_members(&inside, psk_glest.fields, NULL, depth + 2, &reference);
        put_element(&e->children, "particle-file", depth + 1, &reference);
    }
    psk_put_xml_attribute(&e->attributes, "value", e->children.size > 0 ? "true" : "false");
    e->needed = e->children.size > 0 || (w->is_override && w->effect->states_children);
}

static void fill_switch(const writer *w, const psk_field *row, const char *key, size_t depth,
                        element *e)
{
    psk_param path = row->members.rows->param;
    bool on = psk_path(w->effect, path) != NULL;

    psk_put_xml_attribute(&e->attributes, "value", on ? "true" : "false");
    if (on)
        put_members(w, row->members, key, depth + 1, e);
    if (on && path == PSK_TEXTURE && !w->effect->values[PSK_LUMINANCE])
        psk_put_xml_attribute(&e->attributes, "luminance", "false");
    e->needed = w->effect->values[path] != NULL;
}

static void fill(const writer *w, const psk_field *row, const char *key, size_t depth, element *e)
{
    const char *own = glest_key_of(row);
    psk_value value;

    if (psk_equal(row->name, "child-particles")) {
        fill_children(w, depth, e);
    } else if (glest_is_switch(row)) {
        fill_switch(w, row, key, depth, e);
    } else if (row->type == PSK_TYPE_GROUP) {
        put_members(w, row->members, key, depth + 1, e);
        e->needed = e->needed ||
                    (e->attributes.size > 0 &&
                     ((row->flags & PSK_DOCUMENT_ONLY) || !glest_reads(row, w->engine, w->kind)));
    } else if (fetch(w, row, key, &value, e)) {
        for (size_t i = 0; i < psk_width_of(row->type); i++)
            psk_put_xml_attribute(&e->attributes, own ? own : row->members.rows[i].name,
                                  text_of(w, row, &value, i));
        if (own)
            put_members(w, row->members, key, depth + 1, e);
    }
}

static void put_row(const writer *w, const psk_field *row, const char *key, size_t depth,
                    element *parent)
{
    element e = new_element(w);
    psk_value value;

    if (row->flags & PSK_IS_ATTRIBUTE) {
        if (fetch(w, row, key, &value, parent))
            psk_put_xml_attribute(&parent->attributes, row->name, text_of(w, row, &value, 0));
        return;
    }
    fill(w, row, key, depth, &e);
    if (e.needed) {
        put_element(&parent->children, row->name, depth, &e);
        parent->needed = true;
    }
}

static void put_members(const writer *w, psk_fields fields, const char *key, size_t depth,
                        element *e)
{
    psk_arena *arena = w->out->arena;

    PSK_EACH_FIELD (row, fields) {
        if (glest_variant(fields, row, w->engine, w->kind) != row)
            continue;
        if (!(row->flags & PSK_REPEATS)) {
            put_row(w, row, key ? psk_concat(arena, key, ".", row->name) : row->name, depth, e);
            continue;
        }
        for (int number = 1; number <= GLEST_MOST_TEXTURES; number++)
            put_row(w, row, psk_sprintf(arena, "%s.%d.%s", key, number, row->name), depth, e);
    }
}

void glest_write(psk_text *out, const psk_effect *stated, psk_scale scale)
{
    writer w = { .out = out,
                 .effect = stated,
                 .engine = stated->engine ? stated->engine : PSK_MEGAGLEST,
                 .kind = stated->kind ? stated->kind : PSK_UNIT };
    const psk_value *root = psk_extra_of(stated, GLEST_ROOT_KEY);
    bool is_name = root && psk_is_letter(*root->text) &&
                   psk_equal(root->text, psk_plain_name(out->arena, root->text));
    element e = new_element(&w);

    (void)scale;
    put_members(&w, psk_glest.fields, NULL, 1, &e);
    psk_put(out, "<?xml version=\"1.0\" standalone=\"yes\"?>\n");
    put_element(out, is_name ? root->text : glest_root_name(w.kind), 0, &e);
}
