/* Reads the XML, and finds the entry that counts for each row. */
#include "formats/cocos/cocos.h"

#include "syntax/xml.h"

/* Games ship files with a stray character after the root. Only a browser's parser is strict. */
static cocos_file *read_xml(psk_reporter *r, psk_document *document)
{
    unsigned engines = cocos_engines_for(document->format, (psk_engine)document->engine);
    psk_xml_dialect dialect = {
        .is_lenient = engines != COCOS_JS,
        .takes_strays = engines != COCOS_JS,
        .stricter_engine = engines & COCOS_JS ? psk_engine_titles[PSK_COCOS2D_JS] : NULL,
    };

    psk_read_xml_as(r, document, &dialect);
    document->syntax = PSK_NEW(document->arena, cocos_file);
    return document->syntax;
}

static void fill_slot(cocos_file *file, cocos_key key, const psk_node *entry, const psk_node *value)
{
    cocos_slot *slot = &file->slots[key.row][key.part];

    slot->entry = entry;
    slot->value = value;
    if (!cocos_is_text(key.row))
        slot->reading = cocos_read_number(key.row, (cocos_literal){ value->name, value->text });
}

static psk_node *element_from(psk_node *node)
{
    while (node && node->kind != PSK_NODE_ELEMENT)
        node = node->next;
    return node;
}

/* So that a comment before the key, and a finding's place, cover the pair as they do an element. */
static void join_pair(psk_node *key, psk_node *value)
{
    key->name = key->text;
    key->name_span = key->value_span;
    key->text = "";
    key->span.end = value->span.end;
    key->next = value->next;
    if (!key->next)
        key->parent->last = key;
    key->first = key->last = NULL;
    psk_append_node(key, value);
}

static void take_plist_entry(cocos_file *file, const psk_node *entry)
{
    psk_arena *arena = entry->document->arena;
    cocos_key key = cocos_find_plist_key(entry->name);

    if (key.row == COCOS_ROW_COUNT) {
        PSK_PUSH(arena, file->unknown, entry);
        return;
    }
    if (file->slots[key.row][key.part].entry)
        PSK_PUSH(arena, file->replaced, file->slots[key.row][key.part].entry);
    fill_slot(file, key, entry, entry->first);
}

static void report_binary(psk_reporter *r, psk_document *document)
{
    document->content = (psk_content){ .bytes = "" };
    psk_help(psk_report(r, PSK_RULE_ENCODING, psk_at_span(document, 0, 0),
                        "the file is a binary plist, which neither pskit nor Cocos2d-JS can read"),
             "turn it into XML with plutil -convert xml1 FILE on macOS, or with plistutil -i FILE "
             "-o NEW");
}

void cocos_read_plist(psk_reporter *r, psk_document *document)
{
    if (psk_starts_with(document->content.bytes, COCOS_BINARY_MARK)) {
        report_binary(r, document);
        return;
    }

    cocos_file *file = read_xml(r, document);
    psk_node *root = document->root;
    psk_node *dict = root && psk_equal(root->name, "plist") ? element_from(root->first) : root;

    if (!dict || !psk_equal(dict->name, "dict"))
        return;
    file->top = dict;
    for (psk_node *node = element_from(dict->first); node; node = element_from(node->next)) {
        psk_node *value = psk_equal(node->name, "key") ? element_from(node->next) : NULL;

        if (value && !psk_equal(value->name, "key")) {
            join_pair(node, value);
            take_plist_entry(file, node);
        } else {
            PSK_PUSH(document->arena, file->unpaired, node);
        }
    }
}

/* The first of a name counts, and Starling's first spelling comes before its second. */
static void choose_pex_element(cocos_file *file, cocos_row row, const psk_node *element)
{
    const psk_node **chosen = &file->slots[row]->entry;
    const psk_node *other = *chosen;

    if (other &&
        (psk_equal(other->name, element->name) || psk_equal(other->name, cocos_pex_element(row))))
        other = element;
    else
        *chosen = element;
    if (other)
        PSK_PUSH(element->document->arena, file->replaced, other);
}

static void take_pex_attributes(cocos_file *file, cocos_row row, const psk_node *element)
{
    PSK_EACH_CHILD (node, element) {
        cocos_key key = cocos_find_pex_attribute(row, node->name);

        if (node->kind == PSK_NODE_ATTRIBUTE && key.row != COCOS_ROW_COUNT)
            fill_slot(file, key, element, node);
        else
            PSK_PUSH(element->document->arena, file->unknown, node);
    }
}

void cocos_read_pex(psk_reporter *r, psk_document *document)
{
    cocos_file *file = read_xml(r, document);

    file->top = document->root;
    if (!file->top)
        return;
    for (psk_node *node = element_from(document->root->first); node;
         node = element_from(node->next)) {
        cocos_row row = cocos_find_pex_element(node->name);

        if (row == COCOS_ROW_COUNT)
            PSK_PUSH(document->arena, file->unknown, node);
        else
            choose_pex_element(file, row, node);
    }
    COCOS_EACH_ELEMENT (row)
        if (file->slots[row]->entry)
            take_pex_attributes(file, row, file->slots[row]->entry);
}
