#include "project/manifest.h"

#include "base/json_writer.h"
#include "fs/path.h"

#include <inttypes.h>

#define CHECKSUM_KEY "\"checksum\": \""
#define FILE_KEY "\"file\": \""
#define BLANK_CHECKSUM "0000000000000000"

enum { VERSION = 1, CHECKSUM_SIZE = sizeof BLANK_CHECKSUM - 1 };

void psk_claim_manifest(psk_manifest *manifest)
{
    psk_output_plan *out = manifest->out;
    psk_planned_file *file = &manifest->file;

    file->path = psk_join(out->run->arena, out->path, PSK_MANIFEST_NAME);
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
    psk_json_tree json =
        psk_json_new(arena, "{s:i, s:s, s:s}", PSK_MANIFEST_KEY, VERSION, "checksum",
                     BLANK_CHECKSUM, "format", manifest->out->target->name);
    psk_json_tree owners = psk_json_array(json, "owners");
    psk_json_tree effects = { 0 };
    bool names_mods = has_several_mods(manifest);
    const char *referrer = NULL;

    PSK_EACH (entry, manifest->entries) {
        if (!referrer || !psk_equal(referrer, entry->cue->referrer))
            effects =
                add_owner(manifest, psk_json_object(owners, NULL), &entry->cue->owner, names_mods);
        referrer = entry->cue->referrer;
        add_effect(manifest, psk_json_object(effects, NULL), entry);
    }
    psk_put_json(&(psk_json){ .out = &text }, json);
    return psk_string(&text);
}

/* The text with its checksum set to that of all the rest, or NULL if it has no place for one. */
static const char *with_checksum(psk_arena *arena, const char *text)
{
    const char *key = strstr(text, CHECKSUM_KEY);
    const char *digits = key ? key + strlen(CHECKSUM_KEY) : "";

    if (strlen(digits) < CHECKSUM_SIZE)
        return NULL;

    const char *head = psk_strndup(arena, text, (size_t)(digits - text));
    const char *tail = digits + CHECKSUM_SIZE;
    const char *rest = psk_concat(arena, head, tail, "");
    uint64_t sum = psk_digest(&(psk_content){ .bytes = rest, .size = strlen(rest) });

    return psk_concat(arena, head, psk_sprintf(arena, "%016" PRIx64, sum), tail);
}

static bool is_unedited(psk_arena *arena, const char *text)
{
    const char *expected = with_checksum(arena, text);

    return expected && psk_equal(text, expected);
}

psk_content psk_renew_checksum(psk_arena *arena, psk_content before, psk_content after)
{
    const char *old = psk_replace(arena, before.bytes, "\r\n", "\n");

    if (strlen(before.bytes) != before.size || !is_unedited(arena, old))
        return after;

    const char *text = with_checksum(arena, psk_replace(arena, after.bytes, "\r\n", "\n"));
    char *bytes = psk_strndup(arena, after.bytes, after.size);
    size_t key = strlen(CHECKSUM_KEY);

    memcpy(strstr(bytes, CHECKSUM_KEY) + key, strstr(text, CHECKSUM_KEY) + key, CHECKSUM_SIZE);
    return psk_content_of(bytes, after.size);
}

/* The manifest at `path` if nobody has edited it, or NULL. Git may have changed its line ends. */
static const char *read_unedited(psk_arena *arena, const char *path)
{
    psk_content old;

    if (psk_type_at(&psk_disk, path) != PSK_ENTRY_FILE ||
        !psk_equal(psk_real_path(arena, &psk_disk, path), path) ||
        psk_read_file(arena, &psk_disk, path, PSK_MAX_FILE_SIZE, &old) != 0 ||
        strlen(old.bytes) != old.size)
        return NULL;

    const char *text = psk_replace(arena, old.bytes, "\r\n", "\n");

    return is_unedited(arena, text) ? text : NULL;
}

/* Adds the files that a manifest lists to `seen`, and counts those that are new to it. */
static size_t note_files(psk_arena *arena, const char *text, psk_map *seen)
{
    size_t count = 0;

    for (const char *line = text; (line = strstr(line, FILE_KEY)); line++)
        count += psk_map_add(arena, seen, psk_strndup(arena, line, strcspn(line, "\n")));
    return count;
}

static void tell_of_dropped_files(const psk_manifest *manifest, const char *old, const char *new)
{
    psk_run *run = manifest->out->run;
    psk_map seen = { 0 };

    note_files(run->arena, new, &seen);

    size_t count = note_files(run->arena, old, &seen);

    if (count > 0)
        psk_tell(run, PSK_OK,
                 "%s no longer lists %zu file%s of an earlier run; convert all that a game needs "
                 "in one run",
                 psk_shown_output(run->arena, manifest->out, manifest->file.path), count,
                 psk_plural(count));
}

bool psk_save_manifest(psk_manifest *manifest, const psk_team *team)
{
    psk_arena *arena = manifest->out->run->arena;
    psk_planned_file *file = &manifest->file;
    psk_file_set set = { 0 };
    psk_file_sets sets = { 0 };

    if (!file->path || manifest->entries.count == 0)
        return false;
    PSK_SORT(manifest->entries, compare_entries);

    const char *text = with_checksum(arena, text_of(arena, manifest));
    const char *old = manifest->keeps_old ? NULL : read_unedited(arena, file->path);

    file->payload = psk_text_payload(text);
    /* One that is the same stays untouched, so that builds which depend on it do not run again. */
    if (old && psk_equal(old, text))
        return true;
    file->exists = file->exists && !old;
    PSK_PUSH(arena, set.files, file);
    PSK_PUSH(arena, sets, &set);
    psk_save_sets(manifest->out, team, sets);
    if (old && !set.failure)
        tell_of_dropped_files(manifest, old, text);
    return !set.failure;
}
