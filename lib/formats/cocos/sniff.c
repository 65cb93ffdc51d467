/* Telling an effect from the sprite sheets, settings and other XML that lie beside it. */
#include "formats/cocos/cocos.h"

#include "syntax/xml.h"

/* A game's own settings may have a maxParticles, so it takes two of these. They are in the order of
 * a sorted plist, in which a search then ends soonest. */
static const char *const typical_names[] = { "angleVariance",    "blendFuncSource",
                                             "emitterType",      "maxParticles",
                                             "particleLifespan", "startParticleSize" };

/* Where the first of two typical names is, or NULL. */
static const char *find_evidence(const char *bytes)
{
    const char *first = NULL;

    for (size_t i = 0; i < PSK_COUNT(typical_names); i++) {
        const char *found = strstr(bytes, typical_names[i]);

        if (found && first)
            return first;
        first = found ? found : first;
    }
    return NULL;
}

/* A level may hold an effect's keys further down, where no engine looks for them. */
static bool is_nested(const char *bytes, const char *at)
{
    long depth = 0;

    for (const char *tag = bytes; (tag = strchr(tag, '<')) && tag < at; tag++) {
        depth += psk_starts_with(tag, "<dict>") || psk_starts_with(tag, "<array>");
        depth -= psk_starts_with(tag, "</dict>") || psk_starts_with(tag, "</array>");
    }
    return depth > 1;
}

static bool starts_with_tag(const char *bytes)
{
    return bytes[strspn(bytes, PSK_SPACES)] == '<';
}

psk_claim cocos_sniff_plist(const char *bytes, bool named, bool has_extension)
{
    if (psk_starts_with(bytes, COCOS_BINARY_MARK))
        return named || find_evidence(bytes) ? psk_claim_by(PSK_BY_KEYS) : PSK_NO_CLAIM;
    if (!has_extension && !(starts_with_tag(bytes) && strstr(bytes, "<plist")))
        return PSK_NO_CLAIM;

    const char *evidence = find_evidence(bytes);

    if (!evidence && named)
        evidence = strstr(bytes, "<key>maxParticles</key>");
    return evidence && !is_nested(bytes, evidence) ? psk_claim_by(PSK_BY_KEYS) : PSK_NO_CLAIM;
}

psk_claim cocos_sniff_pex(const char *bytes, bool named, bool has_extension)
{
    if (!has_extension && !starts_with_tag(bytes))
        return PSK_NO_CLAIM;
    if (strcasecmp(psk_xml_root_name(bytes).text, COCOS_PEX_ROOT) == 0)
        return psk_claim_by(PSK_BY_SIGNATURE);
    /* Starling does not look at the root's name. */
    if (strstr(bytes, "<maxParticles") && ((named && has_extension) || find_evidence(bytes)))
        return psk_claim_by(PSK_BY_KEYS);
    return PSK_NO_CLAIM;
}
