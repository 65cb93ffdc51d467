/* Lists the paths in any XML file of a mod: an effect, a unit, an upgrade, a faction or a tileset.
 * It goes by attributes alone, so it also finds those that the engine does not read today. */
#include "formats/glest/glest.h"

#include "fs/path.h"
#include "shared/paths.h"

#define PATH_ATTRIBUTES "path image-path"

typedef struct {
    psk_use use;
    const char *child; /* the file whose values are being overridden, or NULL */
    bool is_off;
} surroundings;

static psk_path_kind kind_of(const psk_node *attribute)
{
    const char *element = attribute->parent->name;

    if (psk_equal(element, "particle") || psk_ends_with(element, "particle-file"))
        return PSK_PATH_TO_EFFECT;
    if (psk_ends_with_any_case(attribute->text, ".g3d"))
        return PSK_PATH_TO_MODEL;
    if (psk_equal(element, "texture") || psk_image_type_of_name(attribute->text))
        return PSK_PATH_TO_TEXTURE;
    return PSK_PATH_TO_OTHER;
}

static bool is_child_reference(const psk_node *element)
{
    return element->parent && psk_equal(element->parent->name, "child-particles");
}

/* Upgrades often have this, but the engine reads it only in a unit. */
static bool is_unread(const psk_node *element)
{
    return psk_equal(element->name, "image-cancel") &&
           psk_equal(element->document->root->name, "upgrade");
}

static void list_below(psk_checker *c, const psk_node *element, surroundings around)
{
    const psk_node *path = glest_attribute(element, "path");

    around.is_off = around.is_off || element->swallowed || is_unread(element) ||
                    psk_equal(glest_text(element, "value"), "false");
    PSK_EACH_CHILD (node, element)
        if (node->kind == PSK_NODE_ATTRIBUTE && psk_is_one_of(node->name, PATH_ATTRIBUTES))
            psk_note_path(c, (psk_written_path){ .node = node,
                                                 .kind = kind_of(node),
                                                 .base = around.use.base,
                                                 .overridden = around.child,
                                                 .shares_base = !is_child_reference(element),
                                                 .is_off = around.is_off });
    if (path && is_child_reference(element)) {
        around.child = psk_locate_child(c, &around.use, path->text).file;
        around.use.base = psk_folder_of(c->arena, around.child);
    }
    PSK_EACH_CHILD (node, element)
        if (node->kind == PSK_NODE_ELEMENT)
            list_below(c, node, around);
}

void glest_list_paths(psk_checker *c, const psk_use *use)
{
    list_below(c, use->document->root, (surroundings){ .use = *use });
}
