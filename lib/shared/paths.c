#include "shared/paths.h"

#include "assets/image_header.h"
#include "fs/boundary.h"
#include "fs/path.h"
#include "shared/format.h"

void psk_note_path(psk_checker *c, psk_written_path path)
{
    if (!c->paths)
        return;
    path.node = psk_copy(c->arena, path.node, sizeof *path.node);
    PSK_PUSH(c->arena, *c->paths, path);
}

static const char *key_of(psk_arena *arena, const psk_node *node)
{
    return psk_sprintf(arena, "%zu", (size_t)node->value_span.start);
}

static void note_images_below(psk_checker *c, const psk_map *noted, const char *base,
                              const psk_node *node)
{
    if (node->kind == PSK_NODE_STRING && psk_image_type_of_name(node->text) &&
        !psk_map_get(noted, key_of(c->arena, node)) && psk_is_present(c, base, node->text))
        psk_note_path(
            c, (psk_written_path){ .node = node, .kind = PSK_PATH_TO_TEXTURE, .base = base });
    PSK_EACH_CHILD (child, node)
        note_images_below(c, noted, base, child);
}

/* A scene may show an effect's image on another object, whose keys no check knows. */
static void note_other_images(psk_checker *c, const psk_use *use)
{
    const char *base = use->base;
    psk_map noted = { 0 };

    PSK_EACH (path, *c->paths) {
        psk_map_add(c->arena, &noted, key_of(c->arena, path->node));
        /* The document may give a base of its own. */
        if (!path->overridden)
            base = path->base;
    }
    note_images_below(c, &noted, base, use->document->root);
}

psk_written_paths psk_list_paths(psk_checker *c, const psk_use *use)
{
    const psk_format *format = use->document->format;
    psk_written_paths paths = { 0 };
    psk_references unopened = { 0 };

    c->paths = &paths;
    c->references = &unopened;
    if (format->list_paths) {
        format->list_paths(c, use);
    } else {
        format->check(c, use);
        note_other_images(c, use);
    }
    c->paths = NULL;
    c->references = NULL;
    return paths;
}

static psk_path_kind kind_called(const char *what)
{
    int kind =
        psk_index_of(PSK_WORDS([PSK_PATH_TO_EFFECT] = "effect", [PSK_PATH_TO_TEXTURE] = "texture",
                               [PSK_PATH_TO_MODEL] = "model"),
                     what);

    return kind < 0 ? PSK_PATH_TO_OTHER : (psk_path_kind)kind;
}

static void report_missing(psk_checker *c, const psk_use *use, const psk_node *node,
                           const char *what, const char *file)
{
    if (!use->base_known) {
        psk_help(psk_report_as(&c->out, PSK_WARNING, PSK_RULE_MISSING_FILE, psk_at_value(node),
                               "cannot find the %s %.200s", what, node->text),
                 "nothing says where this path starts; --root DIR does");
        return;
    }

    psk_diagnostic *finding = psk_report(
        &c->out, PSK_RULE_MISSING_FILE, psk_at_value(node),
        "the %s %.200s does not exist, so the engine fails to load it", what, node->text);

    if (!finding)
        return;

    const char *beside = psk_folder_of(c->arena, node->document->path);
    const char *shown = psk_normalize(
        c->arena, psk_join(c->arena, psk_folder_of(c->arena, node->document->shown_path),
                           psk_relative(c->arena, beside, file)));
    const char *mistaken = psk_normalize(c->arena, psk_join(c->arena, beside, node->text));

    if (!psk_equal(mistaken, file) &&
        psk_is_present(c, beside, psk_relative(c->arena, beside, mistaken)))
        psk_help(finding,
                 "the path does not start from this file's folder, and leads to %s; write %s",
                 shown, psk_relative(c->arena, use->base, mistaken));
    else
        psk_help(finding, "the engine looks for %s", shown);
}

void psk_report_outside(psk_checker *c, psk_place place, const char *subject, const char *file)
{
    psk_diagnostic *finding = psk_report(
        &c->out, PSK_RULE_OUTSIDE_ROOT, place,
        "%s lies outside the folders that this run may read, so it is left unread", subject);

    psk_help(finding, "if you trust it, give --root with a folder that holds it");
    if (finding)
        finding->barred = file;
}

void psk_report_location(psk_checker *c, const psk_use *use, const psk_node *node, const char *what,
                         const psk_location *location)
{
    psk_note_path(c,
                  (psk_written_path){ .node = node, .kind = kind_called(what), .base = use->base });
    if (location->is_barred)
        psk_report_outside(c, psk_at_value(node),
                           psk_sprintf(c->arena, "the %s %.200s%s", what, node->text,
                                       psk_is_link(c->arena, &c->host.fs, location->file)
                                           ? " is a link, and its target"
                                           : ""),
                           location->file);
    if (location->outside)
        psk_help(psk_report(&c->out, PSK_RULE_OUTSIDE_MOD, psk_at_value(node),
                            "the %s %.200s is outside the mod%s, so players may not have it", what,
                            node->text, psk_is_there(location) ? "" : " and missing here"),
                 "copy the file into the mod");
    else if (location->presence == PSK_NOT_CHECKED_OUT)
        psk_report(&c->out, PSK_RULE_UNCHECKED_PATH, psk_at_value(node),
                   "the %s %.200s is in a part of the techtree that is not here", what, node->text);
    else if (location->presence == PSK_MISSING)
        report_missing(c, use, node, what, location->file);
}

const char *psk_check_path(psk_checker *c, const psk_use *use, const psk_node *node,
                           const char *what)
{
    if (psk_depends_on_machine(c, use, node->text)) {
        psk_report(&c->out, PSK_RULE_UNCHECKED_PATH, psk_at_value(node),
                   "the %s is not a file of the project, so it is not checked", what);
        return NULL;
    }

    const char *path = psk_replace(c->arena, node->text, "\\", "/");
    psk_location location = psk_locate(c, use, path);
    psk_severity severity = use->base_known ? PSK_ERROR : PSK_WARNING;
    /* Only a path that is written with no escapes can be replaced as it stands. */
    psk_safety safety = strpbrk(location.spelling, "\"\\\r\n") ? PSK_NO_FIX : PSK_SAFE_FIX;

    if (location.presence == PSK_OTHER_CASE)
        psk_offer_text(psk_report_as(&c->out, severity, PSK_RULE_WRONG_CASE, psk_at_value(node),
                                     "the %s is really %.200s, so this works only on Windows", what,
                                     location.spelling),
                       safety, location.spelling);
    else if (path != node->text)
        psk_offer_text(psk_report_as(&c->out, PSK_WARNING, PSK_RULE_INVALID_PATH,
                                     psk_at_value(node),
                                     "a path with backslashes works only on Windows"),
                       safety, path);
    psk_report_location(c, use, node, what, &location);
    if (location.presence == PSK_FOUND && psk_is_folder(&c->host.fs, location.file)) {
        psk_report_as(&c->out, severity, PSK_RULE_INVALID_PATH, psk_at_value(node),
                      "the %s %.200s is a folder", what, node->text);
        return NULL;
    }
    return psk_can_open(&location) ? location.file : NULL;
}

bool psk_check_image(psk_checker *c, const psk_use *use, const psk_node *node, uint32_t size[2])
{
    const char *file =
        c->skip_assets || !*node->text ? NULL : psk_check_path(c, use, node, "texture");
    psk_image_header header;
    int error = file ? psk_read_image_header(c->arena, &c->host.fs, file, &header) : 0;

    if (error)
        psk_report(&c->out, PSK_RULE_BAD_TEXTURE, psk_at_value(node),
                   "the texture %.200s cannot be read: %s", node->text, psk_file_error(error));
    if (!file || error)
        return false;
    if (header.type == PSK_IMAGE_UNKNOWN && psk_image_type_of_name(file) != PSK_IMAGE_UNKNOWN)
        psk_report_as(&c->out, PSK_WARNING, PSK_RULE_BAD_TEXTURE, psk_at_value(node),
                      "the texture %.200s is not the image that its name says", node->text);
    else if (psk_read_image_end(c->arena, &c->host.fs, file, &header) == PSK_IMAGE_CUT)
        psk_report_as(&c->out, header.type == PSK_IMAGE_PNG ? PSK_ERROR : PSK_WARNING,
                      PSK_RULE_BAD_TEXTURE, psk_at_value(node), "the texture %.200s is cut short",
                      node->text);
    size[0] = header.width;
    size[1] = header.height;
    return true;
}
