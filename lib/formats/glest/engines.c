#include "formats/glest/engines.h"

#include "base/text.h"
#include "fs/path.h"

/* clang-format off */
const glest_engine glest_engines[PSK_ENGINE_COUNT] = {
    [PSK_MEGAGLEST] = {
        .cuts_comments = true,
        .declaration_end = "?>",
        .takes_repeated_attributes = true,
        .checks_references = true,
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
        .has_variables = true,
        .any_case = "",
    },
    [PSK_GAE] = {
        .takes_bare_values = true,
        .takes_strays = true,
        .may_take_any_ending = true,
        .declaration_end = ">",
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
