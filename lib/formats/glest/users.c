#include "formats/glest/users.h"

#include "core/path.h"
#include "core/text.h"
#include "formats/glest/root_name.h"

#include <strings.h>

/* A folder's name alone is not enough: a loose effect may be kept as units/fire/fire.xml. */
static const struct {
    glest_user user;
    const char *root;
    const char *shelf; /* the folder that holds its own, or "" for any */
    const char *mark;  /* a tag that it has */
} users[] = {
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

glest_user glest_user_by_place(const char *path, const char *text)
{
    const char *start = namesake_start(path);

    if (!start)
        return GLEST_NO_USER;
    if (comes_before(path, start, "/factions"))
        return psk_equal(xml_root_name(text).text, "link") ? GLEST_LINK_FILE : GLEST_NO_USER;
    for (size_t i = 0; i < PSK_COUNT(users); i++)
        if (comes_before(path, start, users[i].shelf) && strstr(text, users[i].mark))
            return users[i].user;
    return GLEST_NO_USER;
}

glest_user glest_user_of(const char *path, const char *text)
{
    glest_user user = glest_user_by_place(path, text);
    xml_name root = xml_root_name(text);

    for (size_t i = 0; i < PSK_COUNT(users) && !user; i++)
        if (psk_equal(root.text, users[i].root))
            user = users[i].user;
    return user;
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
           psk_equal(xml_root_name(text).text, "link");
}
