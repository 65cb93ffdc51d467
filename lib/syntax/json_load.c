#include "syntax/json_load.h"

#include <errno.h>

static void release_value(void *value)
{
    json_decref(value);
}

typedef struct {
    const char *next, *end;
    bool out_of_memory;
} feed;

/* With no memory for a long token, jansson 2.14 drops a byte of it and goes on. Only errno shows
 * that, and only until the next number, so it is looked at before each byte. */
static size_t feed_byte(void *buffer, size_t room, void *context)
{
    feed *source = context;

    source->out_of_memory = source->out_of_memory || errno == ENOMEM;
    if (source->out_of_memory || source->next == source->end || room == 0)
        return 0;
    *(char *)buffer = *source->next++;
    return 1;
}

psk_json_loader psk_json_loader_new(psk_arena *arena)
{
    return (psk_json_loader){ .arena = arena, .held = psk_defer(arena, release_value) };
}

json_t *psk_json_load(psk_json_loader *loader, const char *bytes, size_t size, size_t flags)
{
    feed source = { .next = bytes, .end = bytes + size };
    json_error_t *error = &loader->error;

    psk_release(loader->held);
    errno = 0;

    json_t *value = json_load_callback(feed_byte, &source,
                                       flags | JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, error);

    loader->held->resource = value;
    if (source.out_of_memory || errno == ENOMEM ||
        (!value && (!*error->text || json_error_code(error) == json_error_out_of_memory)))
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
