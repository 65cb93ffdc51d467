#include "formats/godot/scene.h"

#include "base/number.h"

#include <math.h>

/* Godot's numbers are single precision, and it squares some of them. */
#define LARGEST 1e15
#define SMALLEST 1e-12

static godot_object *new_object(godot_scene *scene, const char *type)
{
    godot_object *object = PSK_NEW(scene->arena, godot_object);

    object->scene = scene;
    object->type = type;
    return object;
}

static bool has_child(const godot_scene *scene, const godot_object *parent, const char *name)
{
    PSK_EACH (node, scene->nodes)
        if ((*node)->parent == parent && psk_equal((*node)->name, name))
            return true;
    return false;
}

static const char *free_name(const godot_scene *scene, const godot_object *parent, const char *text)
{
    char *plain = psk_strdup(scene->arena, *text ? psk_printable(scene->arena, text) : "effect");
    const char *name = plain;

    /* These have a meaning in a path of nodes. */
    for (char *c = plain; *c; c++)
        if (strchr(".:@/\"%", *c))
            *c = '_';
    for (int number = 2; has_child(scene, parent, name); number++)
        name = psk_sprintf(scene->arena, "%s%d", plain, number);
    return name;
}

godot_object *godot_add_node(godot_scene *scene, godot_object *parent, const char *type,
                             const char *name)
{
    const char *own = free_name(scene, parent, name);
    godot_object *node = new_object(scene, type);

    node->name = own;
    node->parent = parent;
    PSK_PUSH(scene->arena, scene->nodes, node);
    return node;
}

godot_object *godot_add_resource(godot_scene *scene, const char *type)
{
    return new_object(scene, type);
}

godot_object *godot_add_file(godot_scene *scene, const char *type, const char *path)
{
    PSK_EACH (file, scene->files)
        if (psk_equal((*file)->path, path))
            return *file;

    godot_object *file = new_object(scene, type);

    file->path = path;
    PSK_PUSH(scene->arena, scene->files, file);
    return file;
}

const godot_property *godot_property_of(const godot_object *object, const char *name)
{
    PSK_EACH (property, object->properties)
        if (psk_equal(property->name, name))
            return property;
    return NULL;
}

double godot_number_of(const godot_object *object, const char *name, double otherwise)
{
    const godot_property *property = godot_property_of(object, name);
    double number = 0;

    return property && property->text && psk_parse_number(property->text, &number) ? number
                                                                                   : otherwise;
}

static void set(godot_object *object, godot_property property)
{
    PSK_EACH (old, object->properties) {
        if (psk_equal(old->name, property.name)) {
            *old = property;
            return;
        }
    }
    PSK_PUSH(object->scene->arena, object->properties, property);
}

static void set_spelled(godot_object *object, const char *name, const char *text)
{
    set(object, (godot_property){ .name = name, .text = text });
}

static psk_numeral numeral(double number)
{
    if (isnan(number) || fabs(number) < SMALLEST)
        number = 0;
    return psk_digits(psk_clamp(number, -LARGEST, LARGEST), PSK_DIGITS_DERIVED);
}

/* With no point, Godot would read an integer. */
static void put_float(psk_text *out, double number)
{
    psk_numeral digits = numeral(number);

    psk_put(out, digits.text);
    if (!strpbrk(digits.text, ".e"))
        psk_put(out, ".0");
}

void godot_put_quoted(psk_text *out, const char *text)
{
    psk_put_char(out, '"');
    for (const char *c = psk_valid_utf8(out->arena, text, strlen(text)); *c; c++) {
        if (*c == '"' || *c == '\\')
            psk_putf(out, "\\%c", *c);
        else if (*c == '\n')
            psk_put(out, "\\n");
        else if (*c == '\t')
            psk_put(out, "\\t");
        else if ((unsigned char)*c < ' ' || *c == '\x7f')
            psk_putf(out, "\\u%04x", (unsigned)*c);
        else
            psk_put_char(out, *c);
    }
    psk_put_char(out, '"');
}

void godot_set_bool(godot_object *object, const char *name, bool value)
{
    set_spelled(object, name, value ? "true" : "false");
}

void godot_set_integer(godot_object *object, const char *name, long value)
{
    set_spelled(object, name, psk_sprintf(object->scene->arena, "%ld", value));
}

void godot_set_number(godot_object *object, const char *name, double value)
{
    psk_text text = { .arena = object->scene->arena };

    put_float(&text, value);
    set_spelled(object, name, psk_string(&text));
}

void godot_set_text(godot_object *object, const char *name, const char *text)
{
    psk_text quoted = { .arena = object->scene->arena };

    godot_put_quoted(&quoted, text);
    set_spelled(object, name, psk_string(&quoted));
}

void godot_set_numbers(godot_object *object, const char *name, const char *type,
                       const double *numbers, size_t count)
{
    psk_text text = { .arena = object->scene->arena };

    psk_putf(&text, "%s(", type);
    for (size_t i = 0; i < count; i++) {
        psk_put(&text, i > 0 ? ", " : "");
        psk_put(&text, numeral(numbers[i]).text);
    }
    psk_put_char(&text, ')');
    set_spelled(object, name, psk_string(&text));
}

void godot_set_vector2(godot_object *object, const char *name, const double value[2])
{
    godot_set_numbers(object, name, "Vector2", value, 2);
}

void godot_set_vector3(godot_object *object, const char *name, psk_vector value)
{
    godot_set_numbers(object, name, "Vector3", value.n, 3);
}

void godot_set_color(godot_object *object, const char *name, const double value[4])
{
    godot_set_numbers(object, name, "Color", value, 4);
}

void godot_set_resource(godot_object *object, const char *name, godot_object *resource)
{
    set(object, (godot_property){ .name = name, .resource = resource });
}

void godot_unset(godot_object *object, const char *name)
{
    set(object, (godot_property){ .name = name });
}

static double slope(const godot_stop *from, const godot_stop *to)
{
    return to->at > from->at ? (to->value[0] - from->value[0]) / (to->at - from->at) : 0;
}

/* The inspector shows only what lies between the limits. */
static void set_limits(godot_object *curve, const godot_stop *stops, size_t count)
{
    psk_text text = { .arena = curve->scene->arena };
    double least = 0;
    double most = 1;

    for (size_t i = 0; i < count; i++) {
        least = fmin(least, stops[i].value[0]);
        most = fmax(most, stops[i].value[0]);
    }
    psk_put_char(&text, '[');
    put_float(&text, least);
    psk_put(&text, ", ");
    put_float(&text, most);
    psk_put(&text, ", 0.0, 1.0]");
    set_spelled(curve, "_limits", psk_string(&text));
}

godot_object *godot_add_curve(godot_scene *scene, const godot_stop *stops, size_t count)
{
    godot_object *curve = godot_add_resource(scene, "Curve");
    psk_text data = { .arena = scene->arena };

    set_limits(curve, stops, count);
    psk_put_char(&data, '[');
    for (size_t i = 0; i < count; i++) {
        psk_putf(&data, "%sVector2(%s, %s), ", i > 0 ? ", " : "", numeral(stops[i].at).text,
                 numeral(stops[i].value[0]).text);
        put_float(&data, i > 0 ? slope(&stops[i - 1], &stops[i]) : 0);
        psk_put(&data, ", ");
        put_float(&data, i + 1 < count ? slope(&stops[i], &stops[i + 1]) : 0);
        psk_put(&data, ", 1, 1"); /* both tangents are linear */
    }
    psk_put_char(&data, ']');
    set_spelled(curve, "_data", psk_string(&data));
    godot_set_integer(curve, "point_count", (long)count);
    return curve;
}

godot_object *godot_add_gradient(godot_scene *scene, const godot_stop *stops, size_t count)
{
    godot_object *gradient = godot_add_resource(scene, "Gradient");
    double *offsets = PSK_ARRAY(scene->arena, double, count);
    double *colors = PSK_ARRAY(scene->arena, double, count * 4);

    for (size_t i = 0; i < count; i++) {
        offsets[i] = stops[i].at;
        memcpy(colors + i * 4, stops[i].value, sizeof stops[i].value);
    }
    godot_set_numbers(gradient, "offsets", "PackedFloat32Array", offsets, count);
    godot_set_numbers(gradient, "colors", "PackedColorArray", colors, count * 4);
    return gradient;
}
