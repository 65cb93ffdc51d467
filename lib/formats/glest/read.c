/* Chooses the engine whose parser reads a file, and reports what MegaGlest's cuts by mistake. */
#include "formats/glest/engines.h"
#include "formats/glest/glest.h"

static void report_touch(psk_reporter *r, psk_document *document, const psk_xml_touch *touch)
{
    const psk_node *root = document->root;
    const char *markup = document->content.bytes + touch->at;
    bool inside = root && touch->at > root->span.start && touch->at < root->span.end;
    psk_place place = psk_at_span(document, touch->at, touch->at + 1);
    psk_diagnostic *finding = NULL;

    if (inside && touch->element && !psk_xml_has_closing_tag(touch->element))
        touch->element->swallowed = true;
    else if (!inside || (markup[1] != '!' && markup[1] != '?'))
        finding = psk_report(
            r, PSK_RULE_SWALLOWED_ELEMENT, place,
            "the engine cuts this '%c' out with the comment before it, and then refuses the file",
            *markup);
    else if (touch->wakes_markup)
        finding = psk_report_as(
            r, PSK_WARNING, PSK_RULE_SWALLOWED_ELEMENT, place,
            "this comment touches the one before it, so the engine reads the tags inside it");
    psk_help(finding, GLEST_PART_FROM_COMMENT);
    psk_offer_fix(finding, touch->wakes_markup && inside ? PSK_UNSAFE_FIX : PSK_SAFE_FIX,
                  psk_span_of(touch->at, touch->at), " ");
}

/* Most users play MegaGlest, and the file was taken for GAE by its content alone. */
static void warn_of_touches(psk_reporter *r, psk_document *document, psk_xml_touches touches)
{
    PSK_EACH (touch, touches)
        if (touch->element)
            psk_help(psk_report(r, PSK_RULE_GAE_ONLY,
                                psk_at_span(document, touch->at, touch->at + 1),
                                "checked for GAE, but MegaGlest would lose this element, which "
                                "touches the comment before it"),
                     GLEST_PART_FROM_COMMENT);
}

/* For a file that nothing else gives an engine. This reads a copy. */
static psk_engine engine_by_content(psk_reporter *r, psk_document *document)
{
    psk_arena *scratch = psk_subarena(document->arena);
    psk_document copy = { .arena = scratch, .path = document->path, .content = document->content };
    psk_reporter silent = { .arena = scratch, .muted = true };
    psk_xml_touches touches = psk_read_xml_as(&silent, &copy, &glest_engines[PSK_MEGAGLEST].xml);
    bool is_gae = copy.root && (glest_evidence(&copy) & PSK_BIT(PSK_GAE));

    if (is_gae)
        warn_of_touches(r, document, touches);
    psk_arena_free(scratch);
    return is_gae ? PSK_GAE : PSK_MEGAGLEST;
}

void glest_read(psk_reporter *r, psk_document *document)
{
    psk_engine engine = (psk_engine)document->engine;

    if (engine == PSK_AUTO) {
        if (psk_read_clean_xml(r, document, &glest_engines[PSK_MEGAGLEST].xml))
            return;
        engine = engine_by_content(r, document);
    }

    psk_xml_touches touches = psk_read_xml_as(r, document, &glest_engines[engine].xml);

    PSK_EACH (touch, touches)
        report_touch(r, document, touch);
}
