/* Checks an effect's texture: the file that it names, and the image that it embeds.
 *
 * cocos2d-x and Creator try the file first. Cocos2d-JS unpacks the embedded image even so. */
#include "formats/cocos/check.h"

#include "assets/embedded.h"
#include "shared/locate.h"
#include "shared/paths.h"
#include "shared/values.h"

/* NULL if it is absent or empty. */
static const psk_node *text_of(const cocos_checker *x, cocos_row row)
{
    const psk_node *value = x->file->slots[row]->value;

    return value && cocos_holds_text(value) && value->text[strspn(value->text, PSK_SPACES)] ? value
                                                                                            : NULL;
}

/* The game may supply a texture of that name, so nothing about the file is an error. */
static bool check_file(const cocos_checker *x, const psk_node *name, bool is_needed)
{
    psk_checker *c = x->c;
    bool was_lenient = c->out.lenient;
    uint32_t size[2];

    if (psk_depends_on_machine(c, x->use, name->text))
        return false;

    psk_location location = psk_locate(c, x->use, psk_replace(c->arena, name->text, "\\", "/"));

    if (psk_is_there(&location)) {
        c->out.lenient = true;
        psk_check_image(c, x->use, name, size);
        c->out.lenient = was_lenient;
    } else if (is_needed) {
        psk_help(psk_report_as(&c->out, x->is_pex ? PSK_NOTE : PSK_WARNING, PSK_RULE_MISSING_FILE,
                               psk_at_value(name),
                               "the texture %.200s is not beside the effect, and no image is "
                               "embedded, so nothing is drawn unless the game supplies one",
                               name->text),
                 "put the file there");
    }
    return psk_is_there(&location);
}

/* A fix keeps the number of lines, so the text is spread over as many as the old one had. */
static const char *over_same_lines(psk_arena *arena, const char *text, const char *old)
{
    psk_text out = { .arena = arena };
    const char *line_break = strchr(old, '\r') ? "\r\n" : "\n";
    size_t lines = 1;

    for (const char *c = old; (c = strchr(c, '\n')); c++)
        lines++;

    size_t width = (strlen(text) + lines - 1) / lines;

    while (lines-- > 0) {
        size_t size = strnlen(text, width);

        psk_put_bytes(&out, text, size);
        text += size;
        psk_put(&out, lines > 0 ? line_break : "");
    }
    return psk_string(&out);
}

static void offer_png(psk_arena *scratch, psk_diagnostic *finding, const psk_node *data,
                      const psk_embedded *image)
{
    psk_content png;

    if (!finding)
        return;
    psk_help(finding, "embed it as a gzipped PNG, which every engine reads");
    if (!psk_embedded_as_png(scratch, image, &png))
        psk_offer_fix(finding, PSK_SAFE_FIX, data->value_span,
                      over_same_lines(data->document->arena, psk_pack_image(scratch, &png),
                                      psk_slice(data->document, data->value_span)));
}

/* `failing` are the engines that cannot unpack it, if they come to try. `excuse` says how games
 * come to ship such an image even if that is all of them, or is NULL. */
static psk_diagnostic *report_unread(const cocos_checker *x, const psk_node *data,
                                     const char *fault, unsigned failing, const char *excuse)
{
    bool is_excused = excuse && !x->is_exact && failing == COCOS_FAMILY;

    if (x->is_pex)
        return psk_report_as(&x->c->out, PSK_WARNING, PSK_RULE_EMBEDDED_IMAGE, psk_at_value(data),
                             "an editor may not open the embedded image, since %s", fault);
    if (!(failing & x->engines))
        return NULL;
    return psk_report_as(&x->c->out, is_excused ? PSK_WARNING : cocos_severity(x, failing),
                         PSK_RULE_EMBEDDED_IMAGE, psk_at_value(data),
                         "%s on the embedded image, since %s%s",
                         cocos_engines_do(x, failing, "fails"), fault, is_excused ? excuse : "");
}

static psk_diagnostic *report_tiff(const cocos_checker *x, const psk_node *data, bool has_file)
{
    unsigned failing = x->engines & PSK_BIT(PSK_COCOS2D_X_4);

    if (failing && !has_file)
        return psk_report_as(&x->c->out, cocos_severity(x, failing), PSK_RULE_EMBEDDED_TIFF,
                             psk_at_value(data),
                             "the embedded image is a TIFF, on which cocos2d-x 4 fails");
    return psk_report_as(&x->c->out, PSK_NOTE, PSK_RULE_EMBEDDED_TIFF, psk_at_value(data),
                         "the embedded image is a TIFF, which newer engines cannot read");
}

static void check_embedded(const cocos_checker *x, psk_arena *scratch, const psk_node *data,
                           bool has_file)
{
    psk_embedded image = psk_unpack_image(scratch, data->text);
    unsigned unpacking = has_file ? COCOS_JS : COCOS_FAMILY;
    psk_diagnostic *finding = NULL;
    /* Damage goes unnoticed in a game that keeps the file in another folder. */
    bool may_be_stale = image.state != PSK_EMBEDDED_NOT_AN_IMAGE && text_of(x, COCOS_TEXTURE_NAME);

    if (image.state == PSK_EMBEDDED_TOO_LARGE) {
        psk_report(&x->c->out, PSK_RULE_LIMIT, psk_at_value(data),
                   "the embedded image is not read, since %s", image.fault);
    } else if (image.fault) {
        psk_help(
            report_unread(x, data, image.fault, unpacking,
                          may_be_stale
                              ? "; all but Cocos2d-JS play it if the game has the texture's file"
                              : NULL),
            "export the effect again, or empty this and put the image beside the effect");
    } else {
        if (image.packing == PSK_ZLIB_PACKED)
            finding =
                report_unread(x, data, "it is packed with zlib, and not gzip", COCOS_JS, NULL);
        else if (image.packing == PSK_NOT_PACKED)
            finding = report_unread(x, data, "it is not gzipped", unpacking,
                                    "; only other players take it");
        if (!finding && image.is_tiff)
            finding = report_tiff(x, data, has_file);
        offer_png(scratch, finding, data, &image);
    }
}

void cocos_check_image(const cocos_checker *x)
{
    const psk_node *name = text_of(x, COCOS_TEXTURE_NAME);
    const psk_node *data = text_of(x, COCOS_TEXTURE_DATA);
    bool is_asset = text_of(x, COCOS_SPRITE_FRAME) && (x->engines & COCOS_CREATOR);

    if (!name && !data && !is_asset && !x->is_pex && !x->file->top->broken)
        psk_help(
            psk_report(&x->c->out, PSK_RULE_INVISIBLE, psk_at_name(x->file->top),
                       "the effect has no image, so nothing is drawn unless the game supplies one"),
            "name one in textureFileName");
    if (x->c->skip_assets)
        return;

    bool has_file = name && check_file(x, name, !data && !is_asset);

    if (!data)
        return;

    psk_arena *scratch = psk_subarena(x->c->arena);

    check_embedded(x, scratch, data, has_file || is_asset);
    psk_arena_free(scratch);
}
