/* What a Glest file is, and which engine it is for, where nothing else says. */
#include "formats/glest/glest.h"

#include "syntax/xml.h"

psk_claim glest_sniff(const char *bytes, bool named, bool has_extension)
{
    if (!has_extension && bytes[strspn(bytes, PSK_SPACES)] != '<')
        return PSK_NO_CLAIM;

    psk_xml_name root = psk_xml_root_name(bytes);
    const char *name = root.text;

    if (psk_ends_with_any_case(name, "particle-system"))
        return psk_claim_by(PSK_BY_SIGNATURE);
    if (psk_is_one_of(name, "unit resource tileset"))
        return (psk_claim){ PSK_BY_SIGNATURE, .is_referrer = true };
    /* It stops before its root's name is whole, or has lost its root in a comment. */
    if (strstr(name, "-partic") || (!*name && strstr(bytes, "particle-system")))
        return psk_claim_by(PSK_BY_MARKER);
    if (strstr(bytes, "<energy-max") || strstr(bytes, "<emission-rate") ||
        (named && strstr(bytes, "<color-no-energy")))
        return psk_claim_by(PSK_BY_KEYS);
    return PSK_NO_CLAIM;
}

psk_kind glest_kind_of(const psk_node *root)
{
    static const psk_kind kinds[] = { PSK_UNIT, PSK_PROJECTILE, PSK_SPLASH };

    for (size_t i = 0; i < PSK_COUNT(kinds); i++)
        if (psk_equal(root->name, glest_root_name(kinds[i])))
            return kinds[i];
    if (psk_equal(root->name, "object-particle-system"))
        return PSK_UNIT;
    if (glest_element(root, "trajectory"))
        return PSK_PROJECTILE;
    return glest_element(root, "vertical-spread") || glest_element(root, "horizontal-spread")
               ? PSK_SPLASH
               : PSK_UNIT;
}

static unsigned evidence_in(psk_fields fields, const psk_node *element)
{
    unsigned evidence = 0;

    PSK_EACH_CHILD (child, element) {
        const psk_field *row = child->kind == PSK_NODE_ELEMENT || child->kind == PSK_NODE_ATTRIBUTE
                                   ? glest_first_row(fields, child)
                                   : NULL;

        if (!row || (row->engines && psk_equal(row->name, "blend-mode")))
            continue;
        if (!glest_has_variant(fields, row))
            evidence |= row->engines;
        if (row->param == PSK_TRAJECTORY && psk_equal(glest_text(child, row->key), "random"))
            evidence |= PSK_BIT(PSK_GAE);
        if (row->type != PSK_TYPE_VECTOR && row->members.count > 0)
            evidence |= evidence_in(row->members, child);
    }
    return evidence;
}

unsigned glest_evidence(psk_document *document)
{
    if (!document->syntax) {
        unsigned evidence = evidence_in(psk_glest.fields, document->root);

        document->syntax = psk_copy(document->arena, &evidence, sizeof evidence);
    }
    return *(const unsigned *)document->syntax;
}

glest_context glest_context_of(psk_checker *c, const psk_use *use)
{
    const psk_node *root = use->document->root;
    glest_context x = { c, use, use->engine, use->kind ? use->kind : glest_kind_of(root) };

    if (x.engine == PSK_AUTO)
        x.engine = glest_evidence(use->document) & PSK_BIT(PSK_GAE) ? PSK_GAE : PSK_MEGAGLEST;
    return x;
}
