#include "formats/glest/engines.h"

#include "base/text.h"
#include "formats/glest/glest.h"
#include "fs/path.h"

static psk_xml_nesting nesting_of(const psk_node *element, const psk_node *child)
{
    const psk_field *field = psk_field_named(psk_glest.fields, element->name);

    if (psk_equal(element->name, "child-particles"))
        return psk_equal(child->name, "particle-file") ? PSK_XML_INSIDE : PSK_XML_OUTSIDE;
    if (!field)
        return PSK_XML_UNKNOWN;
    return psk_field_named(field->members, child->name) ? PSK_XML_INSIDE : PSK_XML_OUTSIDE;
}

#define BOTH_PARSERS                                                                               \
    .ignores_text = true, .finds_comments_first = true, .keeps_white_space = true,                 \
    .is_lenient = true, .nesting_of = nesting_of

/* clang-format off */
const glest_engine glest_engines[PSK_ENGINE_COUNT] = {
    [PSK_MEGAGLEST] = {
        .xml = { BOTH_PARSERS, .cuts_comments = true, .takes_repeated_attributes = true },
        .attributes = {
            [GLEST_IN_SKILL] = "path start-time end-time minHp maxHp ispercentbased",
            [GLEST_IN_DAMAGE] = "path minHp maxHp ispercentbased",
            [GLEST_IN_BOOST] = "path",
            [GLEST_IN_PROJECTILE_OR_SPLASH] = "value path",
            [GLEST_IN_PROJECTILE_LIST] = "path",
            [GLEST_IN_MODEL] = "path",
            [GLEST_IN_CHILDREN] = "path",
        },
        .expects_particle = true,
        .reads_overrides = true,
        .follows_links = true,
        .has_flat_positions = true,
        .has_variables = true,
        .any_case = "",
    },
    [PSK_GAE] = {
        .xml = { BOTH_PARSERS, .ends_instructions_early = true, .takes_bare_values = true,
                 .takes_bad_references = true, .takes_strays = true, .may_take_any_ending = true },
        .attributes = {
            [GLEST_IN_SKILL] = "path",
            [GLEST_IN_SKILL_SYSTEMS] = "path",
            [GLEST_IN_PROJECTILE_OR_SPLASH] = "value path",
            [GLEST_IN_REPAIR] = "value path",
            [GLEST_IN_EFFECT_TYPE] = "path",
        },
        .every_skill_shoots = true,
        .texture_extensions = ".bmp .tga .png .jpg",
        .takes_hyphens = true,
        .any_case = "start",
        .checks_choices_on_load = true,
    },
};
/* clang-format on */

bool glest_takes_texture(psk_engine engine, const char *path)
{
    const char *known = glest_engines[engine].texture_extensions;
    const char *extension = psk_extension_of(path);

    return !known || (*extension && psk_is_one_of(extension, known));
}
