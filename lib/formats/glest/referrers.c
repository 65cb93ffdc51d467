#include "formats/glest/referrers.h"

#include "base/text.h"
#include "fs/path.h"
#include "shared/encoding.h"
#include "shared/lookup.h"
#include "syntax/xml.h"

#include <strings.h>

/* A folder's name alone is not enough: a loose effect may be kept as units/fire/fire.xml. */
static const struct {
    glest_referrer referrer;
    const char *root;
    const char *parent; /* the folder above its own, or "" for any */
    const char *mark;   /* a tag that it has */
} signs[] = {
    { GLEST_UNIT_FILE, "unit", "/units", "<skills" },
    { GLEST_UNIT_FILE, "unit", "/units", "<parameters" },
    { GLEST_RESOURCE_FILE, "resource", "/resources", "<type" },
    { GLEST_TILESET_FILE, "tileset", "/tilesets", "<objects" },
    { GLEST_TILESET_FILE, "tileset", "", "<surfaces" },
};

/* The slash before NAME/NAME.xml, or NULL. */
static const char *namesake_start(const char *path)
{
    const char *name = psk_name_of(path);
    size_t size = (size_t)(psk_extension_of(name) - name);

    if ((size_t)(name - path) <= size + 1)
        return NULL;

    const char *slash = name - size - 2;

    if (*slash != '/' || strncmp(slash + 1, name, size) != 0)
        return NULL;
    return strcasecmp(name + size, ".xml") == 0 ? slash : NULL;
}

bool glest_is_namesake(const char *path)
{
    return namesake_start(path) != NULL;
}

static bool comes_before(const char *path, const char *end, const char *part)
{
    size_t size = strlen(part);

    return (size_t)(end - path) >= size && strncmp(end - size, part, size) == 0;
}

glest_referrer glest_referrer_by_place(const char *path, const char *text)
{
    const char *start = namesake_start(path);

    if (!start)
        return GLEST_NO_REFERRER;
    if (comes_before(path, start, "/factions"))
        return psk_equal(psk_xml_root_name(text).text, "link") ? GLEST_LINK_FILE
                                                               : GLEST_NO_REFERRER;
    for (size_t i = 0; i < PSK_COUNT(signs); i++)
        if (comes_before(path, start, signs[i].parent) && strstr(text, signs[i].mark))
            return signs[i].referrer;
    return GLEST_NO_REFERRER;
}

glest_referrer glest_referrer_of(const char *path, const char *text)
{
    glest_referrer referrer = glest_referrer_by_place(path, text);
    psk_xml_name root = psk_xml_root_name(text);

    for (size_t i = 0; i < PSK_COUNT(signs) && !referrer; i++)
        if (psk_equal(root.text, signs[i].root))
            referrer = signs[i].referrer;
    return referrer;
}

static bool has_tag_that_is_not_off(const char *text, const char *start)
{
    for (const char *tag = text; (tag = strstr(tag, start)); tag++) {
        size_t size = strcspn(tag + 1, "<>") + 1;

        if (!psk_find_in(tag, size, "false"))
            return true;
    }
    return false;
}

bool glest_needs_effects(const char *text)
{
    return has_tag_that_is_not_off(text, "<splash") ||
           has_tag_that_is_not_off(text, "<projectile") || strstr(text, "<projectiles") ||
           psk_equal(psk_xml_root_name(text).text, "link");
}

bool glest_ends_before_root(const char *text)
{
    psk_xml_name root = psk_xml_root_name(text);
    const char *last = strrchr(text, '<');

    if (!*root.text)
        return !text[strspn(text, PSK_SPACES)] || last;
    return last && psk_starts_with(last + 1, root.text) && !strchr(last, '>');
}

/* The file that is there in its place: in another letter case, or else a referring file of another
 * name. */
static const char *find_misnamed(psk_checker *c, const char *path, bool is_replaced)
{
    const char *folder = psk_folder_of(c->arena, path);
    psk_location location = psk_look_in(c, folder, psk_name_of(path));
    psk_entries entries = is_replaced ? psk_entries_of(c, folder, NULL) : (psk_entries){ 0 };
    const char *first = NULL;

    if (location.presence == PSK_OTHER_CASE)
        return location.file;
    PSK_EACH (entry, entries) {
        const char *other = psk_join(c->arena, folder, entry->name);
        psk_content content;

        if (psk_ends_with_any_case(other, ".xml") && (!first || strcmp(other, first) < 0) &&
            psk_fetch_content(c, other, &content) == 0 && glest_referrer_of(other, content.bytes))
            first = other;
    }
    return first;
}

static void report_missing(psk_checker *c, const char *path, bool is_replaced)
{
    const char *name = psk_name_of(path);
    const char *other = find_misnamed(c, path, is_replaced);
    psk_place place =
        psk_at_span(psk_blank_document(c, other ? other : path, psk_content_of("", 0)), 0, 0);

    if (!other)
        psk_help(
            psk_report(
                &c->out, PSK_RULE_MISSING_FILE, place,
                "this file does not exist, and its folder needs it, so the engine refuses the mod"),
            "restore it, or move the folder out of %s",
            psk_name_of(psk_folder_of(c->arena, psk_folder_of(c->arena, path))));
    else if (strcasecmp(other, path) == 0)
        psk_help(psk_report(&c->out, PSK_RULE_WRONG_CASE, place,
                            "the engine looks for %s, so this works only on Windows", name),
                 "rename it on disk to %s", name);
    else
        psk_help(
            psk_report(&c->out, PSK_RULE_MISSING_FILE, place,
                       "the engine looks for %s, after the folder's name, so it refuses the mod",
                       name),
            "give this file and its folder the same name");
}

void glest_report_absent_referrer(psk_checker *c, const char *path, const psk_content *content,
                                  bool is_replaced)
{
    if (!content) {
        report_missing(c, path, is_replaced);
        return;
    }

    psk_document *document = psk_blank_document(c, path, *content);
    const char *text = psk_text_without_nuls(c->arena, content);
    const char *cause = "is not a unit, a resource or a tileset, as its place says";
    const char *help = "restore it, or move its folder elsewhere";

    if (psk_wide_encoding(content)) {
        psk_report_encoding(c, document);
        return;
    }
    if (glest_ends_before_root(text)) {
        cause = text[strspn(text, PSK_SPACES)] ? "is cut short" : "is empty";
        help = "restore it";
    }
    psk_help(psk_report(&c->out, PSK_RULE_SYNTAX, psk_at_span(document, 0, 0),
                        "the file %s, so the engine refuses the mod", cause),
             "%s", help);
}
