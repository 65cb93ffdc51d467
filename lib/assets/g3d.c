#include "assets/g3d.h"

#include "assets/model_file.h"
#include "assets/words.h"
#include "base/text.h"
#include "fs/exact.h"
#include "fs/path.h"

#include <inttypes.h>

enum { WORD = 4, VECTOR = 3 * WORD, UV = 2 * WORD, COLOR = 4 * WORD };

/* After the first fault, nothing more is taken, and every number reads as 0. */
typedef struct {
    psk_arena *arena;
    psk_g3d *model;
    size_t at;
    const char *fault;
} walker;

static size_t mesh_number(const walker *w)
{
    return w->model->parts.count + 1;
}

/* Steps over `count` items, and returns where they start. */
static size_t take(walker *w, uint64_t count, size_t item_size, const char *what)
{
    size_t start = w->at;
    size_t size = w->model->content.size;

    if (w->fault)
        return 0;
    if (count > (size - start) / item_size) {
        w->fault = psk_sprintf(
            w->arena,
            "is cut short: the %s of mesh %zu, from byte %zu on, cannot fit in its %zu bytes", what,
            mesh_number(w), start, size);
        return 0;
    }
    w->at += (size_t)count * item_size;
    return start;
}

static uint32_t take_word(walker *w)
{
    size_t at = take(w, 1, WORD, "header");

    return w->fault ? 0 : psk_read_word(&w->model->content, at);
}

/* Returns the name, or NULL if it is empty. */
static const char *take_texture(walker *w)
{
    size_t at = take(w, 1, PSK_G3D_NAME_SIZE, "texture's name");
    const char *bytes = w->model->content.bytes + at;

    if (w->fault || !*bytes)
        return NULL;

    const char *name = psk_lower(w->arena, psk_strndup(w->arena, bytes, PSK_G3D_NAME_SIZE));

    PSK_PUSH(w->arena, w->model->textures, (psk_g3d_texture){ .name = name, .at = at });
    return name;
}

static void take_frames(walker *w, psk_g3d_part *part)
{
    uint64_t count = (uint64_t)part->frame_count * part->vertex_count;

    part->positions_at = take(w, count, VECTOR, "vertices");
    part->normals_at = take(w, count, VECTOR, "normals");
}

static void walk_mesh(walker *w, psk_g3d_part *part)
{
    enum { MATERIAL_WORDS = 8, TEXTURE_SORTS = 5 };

    size_t name_at = take(w, 1, PSK_G3D_NAME_SIZE, "header");

    if (!w->fault)
        part->name = psk_strndup(w->arena, w->model->content.bytes + name_at, PSK_G3D_NAME_SIZE);
    part->frame_count = take_word(w);
    part->vertex_count = take_word(w);
    part->index_count = take_word(w);
    /* An effect's model is drawn without its own colour and opacity, or a team's. */
    take(w, MATERIAL_WORDS, WORD, "header");

    uint32_t properties = take_word(w);
    uint32_t textures = take_word(w);

    part->two_sided = properties & PSK_G3D_TWO_SIDED;
    part->glows = properties & PSK_G3D_GLOWS;
    if (textures & 1)
        part->texture = take_texture(w);
    for (unsigned sort = 1; sort < TEXTURE_SORTS; sort++)
        if (textures >> sort & 1)
            take_texture(w);
    take_frames(w, part);
    if (textures)
        part->uvs_at = take(w, part->vertex_count, UV, "texture coordinates");
    part->indices_at = take(w, part->index_count, WORD, "triangles");
}

/* Takes a count of frames, which must lie in a range. */
static uint32_t take_frame_count(walker *w, uint32_t least, uint32_t most, const char *what)
{
    size_t at = w->at;
    uint32_t count = take_word(w);

    if (!w->fault && (count < least || count > most))
        w->fault = psk_sprintf(
            w->arena, "has %" PRIu32 " frame%s of %s in mesh %zu, at byte %zu, and needs %" PRIu32,
            count, psk_plural(count), what, mesh_number(w), at, least);
    return count;
}

/* Versions 2 and 3 differ only in one word of the header, and in their frames of coordinates. */
static void walk_old_mesh(walker *w, int version, psk_g3d_part *part)
{
    enum { V2_TEXTURED = 0xFF, V3_UNTEXTURED = 1, V3_TWO_SIDED = 2 };
    bool is_v2 = version == 2;

    part->frame_count = take_word(w);
    take_frame_count(w, part->frame_count, part->frame_count, "normals");

    uint32_t uv_frames = take_frame_count(w, is_v2, is_v2 ? 1 : UINT32_MAX, "texture coordinates");
    uint32_t color_frames = take_frame_count(w, 1, UINT32_MAX, "colour");

    part->vertex_count = take_word(w);
    part->index_count = take_word(w);

    /* In version 2 this is a byte that says "textured", which the name follows after two more. */
    size_t flags_at = w->at;
    uint32_t flags = take_word(w);
    bool textured = is_v2 ? (flags & V2_TEXTURED) != 0 : !(flags & V3_UNTEXTURED);

    part->two_sided = !is_v2 && (flags & V3_TWO_SIDED);
    if (is_v2 && !w->fault)
        w->at = flags_at + 3;
    if (textured)
        part->texture = take_texture(w);
    else
        take(w, 1, PSK_G3D_NAME_SIZE, "header");
    take(w, is_v2, 1, "header"); /* padding */
    take_frames(w, part);
    if (textured && uv_frames > 0) {
        /* Only the last frame of them is used. */
        take(w, (uint64_t)(uv_frames - 1) * part->vertex_count, UV, "texture coordinates");
        part->uvs_at = take(w, part->vertex_count, UV, "texture coordinates");
    }
    take(w, color_frames, COLOR, "colours");
    part->indices_at = take(w, part->index_count, WORD, "triangles");
}

bool psk_is_g3d(const psk_content *content)
{
    return content->size >= 3 && memcmp(content->bytes, "G3D", 3) == 0;
}

const char *psk_walk_g3d(psk_arena *arena, const psk_content *content, psk_g3d *model)
{
    enum { VERSION_AT = 3, COUNT_AT = 4, TYPE_AT = 6, HEADER_SIZE = 7, OLD_HEADER_SIZE = 8 };
    const unsigned char *bytes = (const unsigned char *)content->bytes;

    *model = (psk_g3d){ .content = *content };
    if (!psk_is_g3d(content))
        return "is not in the G3D format";

    int version = content->size > VERSION_AT ? bytes[VERSION_AT] : 4;
    walker w = { .arena = arena,
                 .model = model,
                 .at = version == 4 ? HEADER_SIZE : OLD_HEADER_SIZE };

    if (version < 2 || version > 4)
        return psk_sprintf(arena, "has version %d at byte %d, and not 2, 3 or 4", version,
                           VERSION_AT);
    if (content->size < w.at)
        return psk_sprintf(arena, "is cut short: it ends in its header, at byte %zu",
                           content->size);
    if (version == 4 && bytes[TYPE_AT] != 0)
        return psk_sprintf(arena, "has type %d at byte %d, and not 0", bytes[TYPE_AT], TYPE_AT);

    uint32_t count = version == 4 ? bytes[COUNT_AT] | (uint32_t)bytes[COUNT_AT + 1] << 8
                                  : psk_read_word(content, COUNT_AT);

    while (model->parts.count < count) {
        psk_g3d_part part = { 0 };

        if (version == 4)
            walk_mesh(&w, &part);
        else
            walk_old_mesh(&w, version, &part);
        if (w.fault)
            return w.fault;
        PSK_PUSH(arena, model->parts, part);
    }
    return NULL;
}

const char *psk_read_g3d(psk_arena *arena, const psk_fs *fs, const char *path, psk_g3d *model)
{
    psk_content content;
    const char *fault = psk_read_model_file(arena, fs, path, &content);

    *model = (psk_g3d){ 0 };
    return fault ? fault : psk_walk_g3d(arena, &content, model);
}

/* The name itself, and then its stand-ins, in the engine's order. */
static psk_strings names_to_try(psk_arena *arena, const char *name)
{
    static const char *const extensions[] = { ".png", ".jpg", ".tga", ".bmp" };
    psk_strings names = { 0 };

    PSK_PUSH(arena, names, name);
    for (size_t i = 0; i < PSK_COUNT(extensions) && *psk_extension_of(name); i++)
        PSK_PUSH(arena, names, psk_concat(arena, psk_stem_of(arena, name), extensions[i], ""));
    return names;
}

/* What the engine finds on Windows alone. Of several, the first by name. */
static const char *in_any_case(psk_arena *arena, const psk_entries *entries, const char *name)
{
    const char *found = NULL;

    PSK_EACH (entry, *entries)
        if (entry->type != PSK_ENTRY_FOLDER && strlen(entry->name) == strlen(name) &&
            psk_equal(psk_lower(arena, entry->name), name) &&
            (!found || strcmp(entry->name, found) < 0))
            found = entry->name;
    return found;
}

const char *psk_find_g3d_texture(psk_arena *arena, const psk_fs *fs, const char *path,
                                 const char *name)
{
    /* Even a name that starts with a slash is put after the model's folder. */
    const char *way =
        psk_normalize(arena, psk_concat(arena, "./", psk_replace(arena, name, "\\", "/"), ""));
    const char *home = psk_folder_of(arena, path);
    const char *wanted = psk_normalize(arena, psk_join(arena, home, way));
    const char *folder = psk_folder_of(arena, wanted);
    psk_strings names = names_to_try(arena, psk_name_of(wanted));
    psk_entries entries;

    for (; psk_starts_with(way, "../"); way += strlen("../"))
        home = psk_normalize(arena, psk_join(arena, home, ".."));
    if (strchr(way, '/') && !psk_exists_exactly(fs, home, psk_folder_of(arena, way)))
        return NULL;
    PSK_EACH (each, names)
        if (psk_exact_type(fs, NULL, folder, *each) == PSK_ENTRY_FILE)
            return psk_join(arena, folder, *each);
    if (psk_list_folder(arena, fs, folder, &entries) != 0)
        return NULL;
    PSK_EACH (each, names) {
        const char *found = in_any_case(arena, &entries, *each);

        if (found)
            return psk_join(arena, folder, found);
    }
    return NULL;
}
