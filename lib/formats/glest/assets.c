/* Paths, textures and models, as Glest takes them. */
#include "formats/glest/glest.h"

#include "assets/g3d.h"
#include "assets/image_header.h"
#include "diag/limits.h"
#include "formats/glest/textures.h"
#include "fs/boundary.h"
#include "fs/path.h"
#include "shared/paths.h"

static const char *first_illegal(const char *path)
{
    const char *c = path + strspn(path, GLEST_PATH_CHARACTERS);

    return *c ? c : NULL;
}

const char *glest_legal_path(psk_arena *arena, const char *path)
{
    char *legal = psk_lower(arena, psk_replace(arena, path, "\\", "/"));

    for (char *c = legal; *c; c++)
        if (!strchr(GLEST_PATH_CHARACTERS, *c))
            *c = '_';
    return legal;
}

/* Why a variable cannot stand here, or NULL. */
static const char *variable_refusal(const glest_context *x, const char *variable, const char *what)
{
    if (!glest_engine_of(x)->has_variables)
        return "in GAE";
    if (psk_equal(what, "effect"))
        return "in the path of an effect";
    return psk_equal(variable, GLEST_COMMON_DATA) && x->use->mod.shape == GLEST_TILESET
               ? "in a tileset"
               : NULL;
}

static const char *describe_character(psk_arena *arena, const char *c)
{
    uint32_t code;

    if (*c == '\\')
        return "a backslash";
    if (*c == ' ')
        return "a space";
    if (*c == '$')
        return "a variable that the engine does not know";
    if (psk_is_letter(*c))
        return "a capital letter";
    return psk_sprintf(arena, "\"%.*s\"", (int)psk_utf8_decode(c, strlen(c), &code), c);
}

static void report_illegal(const glest_context *x, const psk_node *attribute, const char *illegal,
                           const psk_location *location)
{
    psk_arena *arena = x->checker->arena;
    const char *slashed = psk_replace(arena, attribute->text, "\\", "/");
    const char *fixed = location && psk_is_there(location) ? location->spelling : slashed;
    psk_diagnostic *finding =
        psk_report(&x->checker->out, PSK_RULE_INVALID_PATH, psk_at_value(attribute),
                   "the path has %s" GLEST_REFUSED, describe_character(arena, illegal));

    if (!first_illegal(fixed) || glest_techtree_variable(fixed))
        psk_offer_text(finding, PSK_SAFE_FIX, fixed);
    else
        psk_help(finding,
                 "a path may hold only a-z 0-9 . _ - /, so rename the file and write %.200s",
                 glest_legal_path(arena, slashed));
}

static void report_case(const glest_context *x, const psk_node *attribute, const char *what,
                        const char *real)
{
    psk_diagnostic *finding = psk_report(
        &x->checker->out, PSK_RULE_WRONG_CASE, psk_at_value(attribute),
        "the %s is really %.200s, so %s", what, real,
        !glest_variable_in(real) && first_illegal(attribute->text) ? "the engine refuses the file"
                                                                   : "this works only on Windows");

    if (!first_illegal(real) || (glest_variable_in(real) && !strpbrk(real, "\"'<&")))
        psk_offer_text(finding, PSK_SAFE_FIX, real);
    else
        psk_help(finding, "a path may hold no capitals, so rename it on disk to %.200s",
                 glest_legal_path(x->checker->arena, real));
}

/* False if the path cannot be looked up. */
static bool check_variable(const glest_context *x, const psk_node *attribute, const char *variable,
                           const char *what)
{
    const char *refusal = variable_refusal(x, variable, what);
    /* A tileset is played with any techtree. */
    bool is_known = glest_techtree_variable(variable) && x->use->mod.shape != GLEST_TILESET;

    if (refusal)
        psk_help(psk_report(&x->checker->out, PSK_RULE_INVALID_PATH, psk_at_value(attribute),
                            "%s does not work %s" GLEST_REFUSED, variable, refusal),
                 "write a relative path");
    else if (strstr(variable, "APPDATA"))
        psk_help(psk_report_as(
                     &x->checker->out, PSK_WARNING, PSK_RULE_INVALID_PATH, psk_at_value(attribute),
                     "%s works only on Windows: elsewhere the engine refuses the file", variable),
                 "put the %s in the mod, and write a relative path", what);
    else if (!is_known)
        psk_report(&x->checker->out, PSK_RULE_UNCHECKED_PATH, psk_at_value(attribute),
                   "%s depends on the player's machine, so the %s is not checked", variable, what);
    return !refusal && is_known;
}

bool glest_check_texture_name(const glest_context *x, const psk_node *attribute)
{
    if (attribute->broken || !*attribute->text || first_illegal(attribute->text) ||
        glest_takes_texture(x->engine, attribute->text))
        return true;
    psk_help(psk_report(&x->checker->out, PSK_RULE_BAD_TEXTURE, psk_at_value(attribute),
                        "%s does not know the extension of %.200s, so it refuses the file",
                        psk_engine_titles[x->engine], attribute->text),
             "rename the texture to end in one of %s", glest_engine_of(x)->texture_extensions);
    return false;
}

const char *glest_check_path(const glest_context *x, const psk_node *attribute, const char *what)
{
    psk_checker *c = x->checker;
    const char *path = attribute->text;
    const char *variable = glest_variable_in(path);
    const char *illegal = variable ? strchr(path, '\\') : first_illegal(path);

    if (attribute->broken || (variable && !check_variable(x, attribute, variable, what)))
        return NULL;
    if (!*path) {
        psk_report(&c->out, PSK_RULE_INVALID_PATH, psk_at_value(attribute),
                   "the path is empty" GLEST_REFUSED);
        return NULL;
    }
    if (c->skip_assets && !psk_equal(what, "effect")) {
        if (illegal)
            report_illegal(x, attribute, illegal, NULL);
        return NULL;
    }

    const char *slashed = psk_replace(c->arena, path, "\\", "/");
    psk_location location = psk_locate(
        c, x->use, slashed + (*slashed == '/' && glest_techtree_variable(slashed + 1) ? 1 : 0));

    if (location.presence == PSK_OTHER_CASE && (!illegal || psk_is_letter(*illegal)))
        report_case(x, attribute, what, location.spelling);
    else if (illegal)
        report_illegal(x, attribute, illegal, &location);
    if (!illegal || slashed != path)
        psk_report_location(c, x->use, attribute, what, &location);
    return psk_can_open(&location) ? location.file : NULL;
}

/* Why the engine's reader for `expected` fails on it, or NULL. */
static const char *texture_fault(psk_arena *arena, const psk_image_header *header,
                                 psk_image_type expected)
{
    if (header->type != expected)
        return header->type == PSK_IMAGE_UNKNOWN
                   ? psk_sprintf(arena, "is not a %s image", psk_image_type_name(expected))
                   : psk_sprintf(arena, "is a %s under another extension",
                                 psk_image_type_name(header->type));
    if (expected == PSK_IMAGE_BMP && header->bits != 24 && header->bits != 0)
        return psk_sprintf(arena, "has %u bits a pixel and not 24", header->bits);
    if (expected == PSK_IMAGE_BMP && header->top_down)
        return "has its rows top-down";
    if (header->packed)
        return "is compressed or has a palette";
    if (header->has_id)
        return "has an id field";
    if (expected == PSK_IMAGE_TGA && header->bits != 8 && header->bits != 24 && header->bits != 32)
        return psk_sprintf(arena, "has %u bits a pixel and not 8, 24 or 32", header->bits);
    return NULL;
}

static void report_misreading(psk_checker *c, psk_place place, const char *subject,
                              glest_misreading misreading)
{
    if (misreading.cause)
        psk_help(psk_report(&c->out, PSK_RULE_MISREAD_TEXTURE, place,
                            "the texture %.200s %s, so MegaGlest draws it %s", subject,
                            misreading.cause, misreading.result),
                 "%s", misreading.cure);
}

/* `subject` names the image in a finding. */
static void check_image(const glest_context *x, const psk_node *attribute, const char *file,
                        const char *subject, psk_texture_use use)
{
    psk_checker *c = x->checker;
    psk_image_header header;
    int error = psk_read_image_header(c->arena, &c->host.fs, file, &header);
    psk_image_type named = psk_image_type_of_name(psk_lower(c->arena, psk_extension_of(file)));
    /* For an extension that it does not know, the engine tries its BMP reader. */
    psk_image_type reader = named ? named : PSK_IMAGE_BMP;
    const char *fault = error ? psk_sprintf(c->arena, "cannot be read (%s)", psk_file_error(error))
                              : texture_fault(c->arena, &header, reader);
    psk_image_end end =
        fault ? PSK_IMAGE_WHOLE : psk_read_image_end(c->arena, &c->host.fs, file, &header);
    psk_place place = psk_at_value(attribute);

    if (fault)
        psk_help(psk_report(&c->out, PSK_RULE_BAD_TEXTURE, place,
                            "the texture %.200s %s" GLEST_REFUSED, subject, fault),
                 "save it as a 24-bit .bmp, an uncompressed .tga, a .png or a .jpg");
    else if (end == PSK_IMAGE_CUT)
        psk_help(psk_report(&c->out, PSK_RULE_BAD_TEXTURE, place,
                            "the texture %.200s is cut short%s", subject,
                            header.type == PSK_IMAGE_JPEG ? ", so the game may crash or hang on it"
                                                          : GLEST_REFUSED),
                 "copy or save it again");
    else if (end == PSK_IMAGE_UNENDED)
        psk_help(psk_report_as(&c->out, PSK_WARNING, PSK_RULE_BAD_TEXTURE, place,
                               "the texture %.200s has lost its end, and loads only if all of its "
                               "pixels are still there",
                               subject),
                 "copy or save it again");
    if (!fault && end != PSK_IMAGE_CUT && x->engine == PSK_MEGAGLEST)
        report_misreading(c, place, subject, glest_misreading_of(&header, use));
}

void glest_check_texture(const glest_context *x, const psk_node *attribute)
{
    const char *file = glest_check_path(x, attribute, "texture");

    if (file)
        check_image(x, attribute, file, attribute->text,
                    psk_equal(glest_text(attribute->parent, "luminance"), "true")
                        ? PSK_LUMINANCE_TEXTURE
                        : PSK_COLOR_TEXTURE);
}

/* Returns whether the engine finds it on every system. */
static bool check_model_texture(const glest_context *x, const psk_node *attribute,
                                const char *model_file, const char *name)
{
    psk_checker *c = x->checker;
    const char *file = psk_find_g3d_texture(c->arena, &c->host.fs, model_file, name);
    const char *shown = psk_printable(c->arena, name);

    if (!file) {
        psk_help(psk_report(&c->out, PSK_RULE_MODEL_TEXTURE, psk_at_value(attribute),
                            "the texture %s of the model %.200s does not exist, so the model is "
                            "drawn without it",
                            shown, attribute->text),
                 "put it beside the model, with its name in lower case");
        return false;
    }

    if (!psk_may_read(&c->host.fs, file)) {
        psk_report_outside(
            c, psk_at_value(attribute),
            psk_sprintf(c->arena, "the texture %s of the model %.200s", shown, attribute->text),
            file);
        return false;
    }
    if (strchr(name, '\\')) {
        psk_help(psk_report(&c->out, PSK_RULE_MODEL_TEXTURE, psk_at_value(attribute),
                            "the texture %s of the model %.200s has a backslash, so it is found "
                            "only on Windows",
                            shown, attribute->text),
                 "export the model again, with the texture named %s",
                 psk_printable(c->arena, psk_name_of(file)));
        return false;
    }

    const char *real = psk_printable(c->arena, psk_name_of(file));
    const char *lower = psk_lower(c->arena, real);

    if (!psk_equal(real, lower)) {
        psk_help(psk_report(&c->out, PSK_RULE_MODEL_TEXTURE, psk_at_value(attribute),
                            "the texture %s of the model %.200s is really %s, so it is found only "
                            "on Windows",
                            shown, attribute->text, real),
                 "rename it on disk to %s", lower);
        return false;
    }
    check_image(x, attribute, file,
                psk_sprintf(c->arena, "%s of the model %s", real, attribute->text),
                PSK_MODEL_TEXTURE);
    return true;
}

static void check_model_textures(const glest_context *x, psk_arena *scratch,
                                 const psk_node *attribute, const char *file, const psk_g3d *model)
{
    /* Each miss lists a folder, and a damaged model may name thousands. */
    enum { MOST_MISSES = 20 };
    psk_map seen = { 0 };
    size_t misses = 0;

    PSK_EACH (texture, model->textures) {
        if (psk_map_get(&seen, texture->name))
            continue;
        psk_map_set(scratch, &seen, texture->name, (void *)texture);
        if (!check_model_texture(x, attribute, file, texture->name) && ++misses == MOST_MISSES)
            return;
    }
}

/* Checks its textures too. One that is past our limit may well load, so only its start is judged.
 */
static const char *model_fault(const glest_context *x, const psk_node *attribute, const char *file)
{
    enum { START = 4 };
    psk_checker *c = x->checker;
    psk_arena *scratch = psk_subarena(c->arena);
    psk_status status;
    psk_content start;
    psk_g3d model = { 0 };
    bool is_past_limit =
        psk_status_of(&c->host.fs, file, &status) == 0 && status.size > PSK_MAX_MODEL_SIZE;
    const char *fault = NULL;

    if (!is_past_limit)
        fault = psk_strdup(c->arena, psk_read_g3d(scratch, &c->host.fs, file, &model));
    else if (psk_read_file(scratch, &c->host.fs, file, START, &start) == 0 && !psk_is_g3d(&start))
        fault = "is not in the G3D format";
    if (!fault)
        check_model_textures(x, scratch, attribute, file, &model);
    psk_arena_free(scratch);
    return fault;
}

void glest_check_model(const glest_context *x, const psk_node *attribute)
{
    psk_checker *c = x->checker;
    bool lenient = c->out.lenient;
    const char *fault = "is not a .g3d file";

    /* GAE only logs a model that it cannot load. */
    c->out.lenient = lenient || (x->engine == PSK_GAE && !first_illegal(attribute->text));
    if (psk_ends_with_any_case(attribute->text, ".g3d") || !*attribute->text) {
        const char *file = glest_check_path(x, attribute, "model");

        fault = file ? model_fault(x, attribute, file) : NULL;
    }
    if (fault)
        psk_help(psk_report(&c->out, PSK_RULE_BAD_MODEL, psk_at_value(attribute),
                            "the model %.200s %s, so the engine cannot load it", attribute->text,
                            fault),
                 "export it as G3D");
    c->out.lenient = lenient;
}
