/* The order of drawing, in which depth plays no part: an effect's model, its particles, its
 * children from the last to the first, and then its splash. */
#include "formats/godot/look.h"

enum { HIGHEST_PRIORITY = 127 };

static bool is_emitter(const godot_object *node)
{
    return godot_property_of(node, "amount") != NULL;
}

static bool is_holder(const godot_object *node)
{
    return node->type && !node->source &&
           (psk_equal(node->type, "Node2D") || psk_equal(node->type, "Node3D"));
}

static godot_objects children_of(const godot_object *parent)
{
    godot_objects children = { 0 };

    PSK_EACH (node, parent->scene->nodes)
        if ((*node)->parent == parent)
            PSK_PUSH(parent->scene->arena, children, *node);
    return children;
}

/* Lists a node, and then all below it. */
static void list(godot_objects *order, godot_object *node, bool holds_splash)
{
    godot_objects children = children_of(node);

    PSK_PUSH(node->scene->arena, *order, node);
    PSK_EACH (child, children)
        if (!is_holder(*child) && !is_emitter(*child))
            list(order, *child, false);
    PSK_EACH (child, children)
        if (is_emitter(*child))
            list(order, *child, false);
    for (size_t i = 0; i < children.count; i++) {
        godot_object *child = children.items[holds_splash ? i : children.count - 1 - i];

        if (is_holder(child))
            list(order, child, false);
    }
}

/* NULL if the node draws nothing. */
static godot_object *material_of(const godot_object *node)
{
    const godot_property *own = godot_property_of(node, "material_override");

    if (own)
        return own->resource;
    return is_emitter(node) ? godot_material_of(node) : NULL;
}

static void give_priorities(godot_objects order)
{
    const godot_object *last = NULL;
    long priority = 0;

    PSK_EACH (node, order) {
        godot_object *material = material_of(*node);

        if (!material)
            continue;

        bool is_same_effect = last && is_emitter(last) && last->parent == (*node)->parent;

        if (last && !is_same_effect && priority < HIGHEST_PRIORITY)
            priority++;
        if (priority > 0)
            godot_set_integer(material, "render_priority", priority);
        last = *node;
    }
}

void godot_order_drawing(const godot_part *top)
{
    godot_scene *scene = top->scene;
    godot_objects order = { 0 };

    list(&order, scene->nodes.items[0], godot_flies(top));
    /* In 2D, Godot draws in the order of the tree. */
    if (top->is_flat)
        scene->nodes = order;
    else
        give_priorities(order);
}
