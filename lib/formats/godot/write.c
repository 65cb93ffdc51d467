/* A scene as the text of a .tscn file. */
#include "formats/godot/scene.h"

/* The resources that are in use, each after those that it refers to. */
typedef struct {
    godot_objects files, resources;
} used_resources;

static void use_resources_of(used_resources *used, const godot_object *object);

static void use_resource(used_resources *used, godot_object *resource)
{
    godot_objects *list = resource->path ? &used->files : &used->resources;

    if (resource->id)
        return;
    use_resources_of(used, resource);
    PSK_PUSH(resource->scene->arena, *list, resource);
    resource->id = list->count;
}

static void use_resources_of(used_resources *used, const godot_object *object)
{
    if (object->source)
        use_resource(used, object->source);
    PSK_EACH (property, object->properties)
        if (property->resource)
            use_resource(used, property->resource);
}

static void put_reference(psk_text *out, const godot_object *resource)
{
    psk_putf(out, "%sResource(\"%zu\")", resource->path ? "Ext" : "Sub", resource->id);
}

static void put_properties(psk_text *out, const godot_object *object)
{
    PSK_EACH (property, object->properties) {
        if (!property->text && !property->resource)
            continue;
        psk_putf(out, "%s = ", property->name);
        if (property->resource)
            put_reference(out, property->resource);
        else
            psk_put(out, property->text);
        psk_put_char(out, '\n');
    }
}

static const char *path_of(const godot_object *node)
{
    if (!node->parent)
        return ".";
    if (!node->parent->parent)
        return node->name;
    return psk_concat(node->scene->arena, path_of(node->parent), "/", node->name);
}

static void put_node(psk_text *out, const godot_object *node)
{
    psk_put(out, "\n[node name=");
    godot_put_quoted(out, node->name);
    if (node->type && !node->source)
        psk_putf(out, " type=\"%s\"", node->type);
    if (node->parent) {
        psk_put(out, " parent=");
        godot_put_quoted(out, path_of(node->parent));
    }
    if (node->source) {
        psk_put(out, " instance=");
        put_reference(out, node->source);
    }
    psk_put(out, "]\n");
    put_properties(out, node);
}

/* Without this, the editor would forget what the scene sets on the nodes of an instance. */
static void put_editable(psk_text *out, const godot_object *instance)
{
    psk_put(out, "\n[editable path=");
    godot_put_quoted(out, path_of(instance));
    psk_put(out, "]\n");
}

void godot_write_scene(psk_text *out, godot_scene *scene)
{
    used_resources used = { 0 };

    PSK_EACH (node, scene->nodes)
        use_resources_of(&used, *node);
    psk_put(out, "[gd_scene format=3]\n");
    psk_put(out, used.files.count > 0 ? "\n" : "");
    PSK_EACH (file, used.files) {
        psk_putf(out, "[ext_resource type=\"%s\" path=", (*file)->type);
        godot_put_quoted(out, (*file)->path);
        psk_putf(out, " id=\"%zu\"]\n", (*file)->id);
    }
    PSK_EACH (resource, used.resources) {
        psk_putf(out, "\n[sub_resource type=\"%s\" id=\"%zu\"]\n", (*resource)->type,
                 (*resource)->id);
        put_properties(out, *resource);
    }
    PSK_EACH (node, scene->nodes)
        put_node(out, *node);
    PSK_EACH (node, scene->nodes)
        if ((*node)->source)
            put_editable(out, *node);
}
