#include "play/resolved.h"

#include "formats/psjson/read.h"
#include "model/images.h"
#include "syntax/json_load.h"
#include "syntax/json_reader.h"

static void ask_to_resolve(psk_reporter *r, psk_rule_id rule, psk_place place, const char *message)
{
    psk_help(psk_report(r, rule, place, "%s", message),
             "convert it with psconv --to json --resolve");
}

static void report_other_format(psk_reporter *r, psk_document *document)
{
    ask_to_resolve(r, PSK_RULE_NOT_AN_EFFECT, psk_at_span(document, 0, 0),
                   "this is not resolved psjson");
}

static void report_syntax(psk_reporter *r, psk_document *document, psk_json_loader *loader)
{
    const psk_content *content = &document->content;
    size_t start = psk_bom_size(content->bytes, content->size);
    size_t first = start + strspn(content->bytes + start, PSK_SPACES);
    /* jansson counts the bytes that it has read, of which the last is the wrong one. */
    size_t at = start + (size_t)(loader->error.position > 0 ? loader->error.position - 1 : 0);

    if (first == content->size)
        psk_report(r, PSK_RULE_SYNTAX, psk_at_span(document, 0, 0), "the file is empty");
    else if (content->bytes[first] != '{')
        report_other_format(r, document);
    else
        psk_report(r, PSK_RULE_SYNTAX, psk_at_span(document, at, at), "this is not valid JSON: %s",
                   loader->error.text);
}

void psjson_read_source(psk_checker *c, psk_effect *effect, const psk_node *root)
{
    const psk_node *source = psk_member(root, "source");

    effect->document = root->document;
    if (source)
        ask_to_resolve(&c->out, PSK_RULE_INVALID_VALUE, psk_at_name(source),
                       "the effect is not resolved, since it has a source");
}

bool psjson_read_extras(psk_checker *c, psk_effect *effect, const psk_node *member)
{
    (void)c, (void)effect, (void)member;
    return false;
}

static void load_children(psk_checker *c, psk_effect *effect)
{
    PSK_EACH (child, effect->children) {
        if (child->path) {
            ask_to_resolve(&c->out, PSK_RULE_INVALID_VALUE,
                           psk_at_value(psk_member(child->reference->node, "path")),
                           "the effect is not resolved, since this child is in another file");
            return;
        }
        child->merged = child->overrides;
        psk_adopt(effect, child->merged);
        load_children(c, child->merged);
    }
    if (effect->on_arrival) {
        effect->on_arrival->document = effect->document;
        load_children(c, effect->on_arrival);
    }
}

psk_effect *psk_read_resolved(psk_checker *c, psk_document *document)
{
    psk_parse_json(&c->out, document, report_syntax);
    if (!document->root)
        return NULL;
    if (!psk_member(document->root, "psjson")) {
        report_other_format(&c->out, document);
        return NULL;
    }

    psk_effect *effect = psjson_read(c, document);

    if (effect)
        load_children(c, effect);
    return effect;
}
