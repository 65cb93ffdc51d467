#include "core/json_writer.h"

#include "core/number.h"

#include <math.h>

static void put_escaped(psk_text *out, uint32_t code)
{
    if (code == '\n')
        psk_put(out, "\\n");
    else if (code == '"' || code == '\\')
        psk_putf(out, "\\%c", (int)code);
    else
        psk_putf(out, "\\u%04x", code);
}

static const char *past_ordinary(const char *c)
{
    while (*c >= ' ' && *c <= '~' && *c != '"' && *c != '\\')
        c++;
    return c;
}

static void put_string(psk_text *out, const char *string)
{
    const char *plain = string;

    psk_put_char(out, '"');
    while (*(string = past_ordinary(string))) {
        uint32_t code;
        size_t length = psk_utf8_decode(string, strnlen(string, sizeof code), &code);

        if (length == 0 || code == '"' || code == '\\' || psk_is_control(code)) {
            psk_put_bytes(out, plain, (size_t)(string - plain));
            put_escaped(out, length ? code : 0xFFFD);
            length += length == 0;
            plain = string + length;
        }
        string += length;
    }
    psk_put_bytes(out, plain, (size_t)(string - plain));
    psk_put_char(out, '"');
}

static bool breaks_lines(const psk_json *json)
{
    return !json->one_line && json->inline_from == 0;
}

static void new_line(const psk_json *json)
{
    psk_put_char(json->out, '\n');
    psk_put_repeated(json->out, ' ', 2 * json->depth);
}

static void begin_item(psk_json *json, const char *key)
{
    if (json->has_item)
        psk_put_char(json->out, ',');
    if (json->has_item && !breaks_lines(json))
        psk_put_char(json->out, ' ');
    if (json->depth > 0 && breaks_lines(json))
        new_line(json);
    if (key) {
        put_string(json->out, key);
        psk_put(json->out, ": ");
    }
    json->has_item = true;
}

static void put_word(psk_json *json, const char *key, const char *word)
{
    begin_item(json, key);
    psk_put(json->out, word);
}

static void open_with(psk_json *json, const char *key, const char *bracket)
{
    put_word(json, key, bracket);
    json->depth++;
    json->has_item = false;
}

static void close_with(psk_json *json, char bracket)
{
    json->depth--;
    if (json->has_item && breaks_lines(json))
        new_line(json);
    if (json->inline_from > json->depth)
        json->inline_from = 0;
    psk_put_char(json->out, bracket);
    json->has_item = json->depth > 0;
    if (json->depth == 0)
        psk_put_char(json->out, '\n');
}

void psk_json_object(psk_json *json, const char *key)
{
    open_with(json, key, "{");
}

void psk_json_array(psk_json *json, const char *key)
{
    open_with(json, key, "[");
}

void psk_json_row(psk_json *json, const char *key)
{
    psk_json_array(json, key);
    if (json->inline_from == 0)
        json->inline_from = json->depth;
}

void psk_json_end_object(psk_json *json)
{
    close_with(json, '}');
}

void psk_json_end_array(psk_json *json)
{
    close_with(json, ']');
}

void psk_json_string(psk_json *json, const char *key, const char *value)
{
    begin_item(json, key);
    put_string(json->out, value);
}

void psk_json_optional(psk_json *json, const char *key, const char *value)
{
    if (value)
        psk_json_string(json, key, value);
}

void psk_json_number(psk_json *json, const char *key, double value)
{
    if (isfinite(value))
        put_word(json, key,
                 psk_digits(value, json->digits ? json->digits : PSK_DIGITS_STORED).text);
    else
        psk_json_null(json, key);
}

void psk_json_numbers(psk_json *json, const char *key, const double *values, size_t count)
{
    psk_json_row(json, key);
    for (size_t i = 0; i < count; i++)
        psk_json_number(json, NULL, values[i]);
    psk_json_end_array(json);
}

void psk_json_count(psk_json *json, const char *key, size_t value)
{
    put_word(json, key, psk_digits((double)value, PSK_DIGITS_STORED).text);
}

void psk_json_bool(psk_json *json, const char *key, bool value)
{
    put_word(json, key, value ? "true" : "false");
}

void psk_json_null(psk_json *json, const char *key)
{
    put_word(json, key, "null");
}

void psk_json_node(psk_json *json, const char *key, const psk_node *node)
{
    bool is_object = node->kind == PSK_NODE_OBJECT;

    if (is_object || node->kind == PSK_NODE_ARRAY) {
        open_with(json, key, is_object ? "{" : "[");
        PSK_EACH_CHILD (child, node)
            psk_json_node(json, is_object ? child->name : NULL, child);
        close_with(json, is_object ? '}' : ']');
    } else if (node->kind == PSK_NODE_STRING) {
        psk_json_string(json, key, node->text);
    } else {
        put_word(json, key, node->text);
    }
}

const char *psk_json_text_of(psk_arena *arena, const psk_node *node)
{
    psk_text text = { .arena = arena };

    psk_json_node(&(psk_json){ .out = &text, .one_line = true, .depth = 1 }, NULL, node);
    return psk_string(&text);
}
