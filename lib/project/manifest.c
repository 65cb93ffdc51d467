#include "project/manifest.h"

#include "base/json_writer.h"
#include "fs/path.h"

#define NAME "effects.manifest.json"

enum { VERSION = 1 };

void psk_claim_manifest(psk_manifest *manifest)
{
    psk_output_plan *out = manifest->out;
    psk_planned_file *file = &manifest->file;

    file->path = psk_join(out->run->arena, out->path, NAME);
    file->owner = "the manifest";
    if (!psk_claim_own(out, file))
        file->path = NULL;
}

static int compare_entries(const void *a, const void *b)
{
    const psk_cue *first = ((const psk_manifest_entry *)a)->cue;
    const psk_cue *second = ((const psk_manifest_entry *)b)->cue;
    int order = strcmp(first->referrer, second->referrer);

    return order != 0 ? order : (first->offset > second->offset) - (first->offset < second->offset);
}

static bool has_several_mods(const psk_manifest *manifest)
{
    PSK_EACH (entry, manifest->entries)
        if (!psk_equal(entry->cue->owner.mod, manifest->entries.items->cue->owner.mod))
            return true;
    return false;
}

/* Returns its list of effects. */
static psk_json_tree add_owner(const psk_manifest *manifest, psk_json_tree json,
                               const psk_owner *owner, bool names_mod)
{
    psk_put_facts(json, psk_facts_of_owner(json.arena, owner), manifest->length_factor);
    if (names_mod)
psk_json_string(json, "mod", psk_name_of(owner->mod));
    return psk_json_array(json, "effects");
}

static void add_effect(const psk_manifest *manifest, psk_json_tree json,
                       const psk_manifest_entry *entry)
{
    psk_json_string(json, "file", psk_below(manifest->out->path, entry->file));
    psk_put_facts(json, psk_facts_of_cue(json.arena, entry->cue), manifest->length_factor);
}

static const char *text_of(psk_arena *arena, const psk_manifest *manifest)
{
    psk_text text = { .arena = arena };
    psk_json_tree json = psk_json_new(arena, "{s:i, s:s}", PSK_MANIFEST_KEY, VERSION, "format",
                                      manifest->out->target->name);
    psk_json_tree owners = psk_json_array(json, "owners");
    psk_json_tree effects = { 0 };
    bool names_mods = has_several_mods(manifest);
    const char *referrer = NULL;

    PSK_EACH (entry, manifest->entries) {
        if (!referrer || !psk_equal(referrer, entry->cue->referrer))
            effects = add_owner(manifest, psk_json_object(owners, NULL), &entry->cue->owner,
                                names_mods);
        referrer = entry->cue->referrer;
        add_effect(manifest, psk_json_object(effects, NULL), entry);
    }
    psk_put_json(&(psk_json){ .out = &text }, json);
    return psk_string(&text);
}

/* Leaves out the comma that a line gains when an item is added after it. */
static size_t line_size(const char *line)
{
    size_t size = strcspn(line, "\n");

    return size > 0 && line[size - 1] == ',' ? size - 1 : size;
}

static const char *next_line(const char *line)
{
    const char *end = psk_find_or_end(line, '\n');

    return *end ? end + 1 : end;
}

static bool has_lines_in_order(const char *text, const char *wanted)
{
    for (; *text && *wanted; text = next_line(text)) {
        size_t size = line_size(text);

        if (size == line_size(wanted) && memcmp(text, wanted, size) == 0)
            wanted = next_line(wanted);
    }
    return !*wanted;
}

/* A run after an effect was added or repaired loses nothing of the earlier run's manifest, and so
 * needs no --force. */
static bool only_adds(psk_arena *arena, const char *text, const char *path)
{
    psk_content old;

    return psk_type_at(&psk_disk, path) == PSK_ENTRY_FILE &&
           psk_equal(psk_real_path(arena, &psk_disk, path), path) &&
           psk_read_file(arena, &psk_disk, path, PSK_MAX_FILE_SIZE, &old) == 0 &&
           old.size < strlen(text) && strlen(old.bytes) == old.size &&
           strstr(old.bytes, PSK_MANIFEST_KEY) && has_lines_in_order(text, old.bytes);
}

void psk_save_manifest(psk_manifest *manifest, const psk_team *team)
{
    psk_arena *arena = manifest->out->run->arena;
    psk_planned_file *file = &manifest->file;
    psk_file_set set = { 0 };
    psk_file_sets sets = { 0 };

    if (!file->path || manifest->entries.count == 0)
        return;
    PSK_SORT(manifest->entries, compare_entries);
    file->payload = psk_text_payload(text_of(arena, manifest));
    file->exists = file->exists && !only_adds(arena, file->payload.bytes, file->path);
    PSK_PUSH(arena, set.files, file);
    PSK_PUSH(arena, sets, &set);
    psk_save_sets(manifest->out, team, sets);
}
