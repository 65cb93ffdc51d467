/* Reads back the part of Godot's grammar that write.c uses. Each function takes one rule of it from
 * the text, and is false if that is not there. */
#include "formats/godot/scene.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    const char *at;
    unsigned long files, resources, nodes; /* so far; resources are numbered from 1 */
} reader;

static bool take(reader *r, const char *text)
{
    if (!psk_starts_with(r->at, text))
        return false;
    r->at += strlen(text);
    return true;
}

static bool take_name(reader *r)
{
    const char *start = r->at;

    while (psk_is_word(*r->at) || *r->at == '/')
        r->at++;
    return r->at > start;
}

static bool take_string(reader *r)
{
    if (!take(r, "\""))
        return false;
    while (*r->at != '"') {
        if ((unsigned char)*r->at < ' ')
            return false;
        if (!take(r, "\\\"") && !take(r, "\\\\"))
            r->at++;
    }
    return take(r, "\"");
}

static bool take_number(reader *r)
{
    char *end = NULL;
    double number = strtod(r->at, &end);
    bool is_number = end > r->at && isfinite(number);

    r->at = end;
    return is_number;
}

/* Godot knows only the resources above. */
static bool take_id(reader *r, unsigned long last)
{
    char *end = NULL;
    unsigned long id = strtoul(r->at, &end, 10);

    r->at = end;
    return id >= 1 && id <= last && take(r, "\")");
}

static bool take_value(reader *r);

static bool take_list(reader *r, const char *end)
{
    if (take(r, end))
        return true;
    while (take_value(r))
        if (!take(r, ", "))
            return take(r, end);
    return false;
}

static bool take_value(reader *r)
{
    if (take(r, "true") || take(r, "false"))
        return true;
    if (take(r, "ExtResource(\""))
        return take_id(r, r->files);
    if (take(r, "SubResource(\""))
        return take_id(r, r->resources);
    if (take(r, "["))
        return take_list(r, "]");
    if (*r->at == '"')
        return take_string(r);
    if (psk_is_letter(*r->at))
        return take_name(r) && take(r, "(") && take_list(r, ")");
    return take_number(r);
}

static bool take_heading(reader *r)
{
    if (take(r, "ext_resource"))
        r->files++;
    else if (take(r, "sub_resource"))
        r->resources++;
    else if (take(r, "node"))
        r->nodes++;
    else if (!take(r, "editable"))
        return false;
    while (take(r, " "))
        if (!take_name(r) || !take(r, "=") || !take_value(r))
            return false;
    return take(r, "]\n");
}

static bool take_line(reader *r)
{
    if (take(r, "\n"))
        return true;
    if (take(r, "["))
        return take_heading(r);
    return take_name(r) && take(r, " = ") && take_value(r) && take(r, "\n");
}

const char *godot_verify(psk_arena *arena, const char *text)
{
    reader r = { .at = text };

    if (!take(&r, "[gd_scene format=3]\n"))
        return "it does not start as a scene does";
    for (size_t line = 2; *r.at; line++)
        if (!take_line(&r))
            return psk_sprintf(arena, "Godot could not read line %zu", line);
    return r.nodes > 0 ? NULL : "it has no node";
}
