#include "syntax/json_load.h"

static void release_value(void *value)
{
    json_decref(value);
}

/* jansson 2.14 sets its code for this only when it packs. Its parser gives no reason at all, or
 * refuses the very string that it could not copy, in a place where a string is allowed. */
static bool ran_out_of_memory(const json_error_t *error, const char *bytes)
{
    if (!*error->text || json_error_code(error) == json_error_out_of_memory)
        return true;
    return error->position > 0 && bytes[error->position - 1] == '"' &&
           (psk_starts_with(error->text, "invalid token") ||
            psk_starts_with(error->text, "string or"));
}

psk_json_loader psk_json_loader_new(psk_arena *arena)
{
    return (psk_json_loader){ .arena = arena, .held = psk_defer(arena, release_value) };
}

json_t *psk_json_load(psk_json_loader *loader, const char *bytes, size_t size, size_t flags)
{
    psk_release(loader->held);

    json_t *value =
        json_loadb(bytes, size, flags | JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, &loader->error);

    loader->held->resource = value;
    if (!value && ran_out_of_memory(&loader->error, bytes))
        psk_out_of_memory(loader->arena);
    return value;
}

void psk_set_json_scalar(psk_node *node, const json_t *value, const char *written)
{
    node->text = written;
    if (json_is_string(value)) {
        node->kind = PSK_NODE_STRING;
        node->text = psk_strdup(node->document->arena, json_string_value(value));
    } else if (json_is_number(value)) {
        node->kind = PSK_NODE_NUMBER;
        node->number = json_number_value(value);
    } else if (json_is_boolean(value)) {
        node->kind = PSK_NODE_BOOL;
        node->number = json_is_true(value);
    }
}
