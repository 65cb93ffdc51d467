#include "syntax/json_copy.h"

void psk_json_node(psk_json_tree parent, const char *key, const psk_node *node)
{
    bool is_object = node->kind == PSK_NODE_OBJECT;

    if (is_object || node->kind == PSK_NODE_ARRAY) {
        psk_json_tree copy = psk_json_pack(parent, key, is_object ? "{}" : "[]");

        PSK_EACH_CHILD (child, node)
            psk_json_node(copy, is_object ? child->name : NULL, child);
    } else if (node->kind == PSK_NODE_STRING) {
        psk_json_string(parent, key, node->text);
    } else if (node->kind == PSK_NODE_NUMBER) {
        psk_json_numeral(parent, key, node->number, node->text);
    } else if (node->kind == PSK_NODE_BOOL) {
        psk_json_bool(parent, key, node->number != 0);
    } else {
        psk_json_null(parent, key);
    }
}

const char *psk_json_text_of(psk_arena *arena, const psk_node *node)
{
    psk_json_tree holder = psk_json_new(arena, "[]");

    psk_json_node(holder, NULL, node);
    return psk_json_items_as_text(holder);
}
