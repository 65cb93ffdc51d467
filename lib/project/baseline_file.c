#include "project/baseline_file.h"

#include "base/json_writer.h"
#include "diag/limits.h"
#include "fs/path.h"
#include "shared/format.h"
#include "syntax/json_reader.h"

#include <errno.h>
#include <stdlib.h>

enum { VERSION = 1 };

psk_baseline *psk_new_baseline(psk_arena *arena, const psk_fs *fs, const char *path)
{
    psk_baseline *baseline = PSK_NEW(arena, psk_baseline);

    baseline->arena = arena;
    baseline->fs = psk_unbounded(fs);
    baseline->folder = psk_real_path(arena, fs, psk_folder_of(arena, path));
    baseline->path = psk_join(arena, baseline->folder, psk_name_of(path));
    return baseline;
}

psk_known_file *psk_known_file_named(psk_baseline *baseline, const char *name)
{
    psk_known_file *file = psk_map_get(&baseline->by_name, name);

    if (!file) {
        file = PSK_NEW(baseline->arena, psk_known_file);
        file->name = psk_strdup(baseline->arena, name);
        psk_map_set(baseline->arena, &baseline->by_name, file->name, file);
        PSK_PUSH(baseline->arena, baseline->files, file);
    }
    return file;
}

/* Only the first mistake is told, since the file is a program's and is fixed by writing it. */
static void refuse(psk_baseline *baseline, psk_place place, const char *message)
{
    if (baseline->error)
        return;

    psk_position at = psk_position_of(place.document, place.span.start);

    baseline->error = psk_sprintf(baseline->arena, "%s:%zu:%zu: %s", place.document->shown_path,
                                  at.line, at.column, message);
}

static void refuse_damage(psk_baseline *baseline, psk_place place, const char *message)
{
    baseline->is_damaged = true;
    refuse(baseline, place,
           psk_sprintf(baseline->arena,
                       "the baseline is damaged: %s; restore it, or use --write-baseline",
                       message));
}

static const char *read_text(psk_baseline *baseline, const psk_node *object, const char *key)
{
    const psk_node *node = psk_member(object, key);

    if (node && node->kind == PSK_NODE_STRING)
        return psk_strdup(baseline->arena, node->text);
    refuse_damage(baseline, psk_at_value(node ? node : object),
                  psk_sprintf(baseline->arena, "a finding needs \"%s\", as a string", key));
    return "";
}

static bool read_surroundings(const char *hex, psk_surroundings *near)
{
    uint8_t bytes[sizeof *near];

    if (strlen(hex) != 2 * sizeof bytes || hex[strspn(hex, PSK_HEX_DIGITS)])
        return false;
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)strtoul((char[]){ hex[2 * i], hex[2 * i + 1], '\0' }, NULL, 16);
    memcpy(near, bytes, sizeof bytes);
    return true;
}

static void read_finding(psk_baseline *baseline, psk_known_file *file, const psk_node *object)
{
    const psk_node *never_loaded = psk_member(object, "never_loaded");
    const psk_node *cost = psk_member(object, "cost");
    psk_known known = { .rule = read_text(baseline, object, "rule") };
    int severity = psk_index_of(psk_severity_names, read_text(baseline, object, "severity"));

    known.message = read_text(baseline, object, "message");
    known.fingerprint.code = read_text(baseline, object, "code");
    known.is_never_loaded = never_loaded && never_loaded->number != 0;
    if (severity < 0)
        refuse_damage(baseline, psk_at_value(object), "\"severity\" is note, warning or error");
    else
        known.severity = (psk_severity)severity;
    if (!read_surroundings(read_text(baseline, object, "near"), &known.fingerprint.near))
        refuse_damage(baseline, psk_at_value(object), "\"near\" is 24 hexadecimal digits");
    if (never_loaded && never_loaded->kind != PSK_NODE_BOOL)
        refuse_damage(baseline, psk_at_value(never_loaded), "\"never_loaded\" is true or false");
    if (cost && cost->kind != PSK_NODE_NUMBER)
        refuse_damage(baseline, psk_at_value(cost), "\"cost\" is a number");
    else if (cost)
        known.cost = cost->number;
    PSK_PUSH(baseline->arena, file->findings, known);
}

static void read_files(psk_baseline *baseline, const psk_node *root)
{
    const psk_node *files = psk_member(root, "files");

    if (!files || files->kind != PSK_NODE_OBJECT) {
        refuse_damage(baseline, psk_at_value(files ? files : root),
                      "it needs \"files\", as an object");
        return;
    }
    PSK_EACH_CHILD (list, files) {
        psk_known_file *file = psk_known_file_named(baseline, list->name);

        if (list->kind != PSK_NODE_ARRAY)
            refuse_damage(baseline, psk_at_value(list), "a file's findings are an array");
        PSK_EACH_CHILD (object, list)
            if (!baseline->error)
                read_finding(baseline, file, object);
    }
}

static void read_document(psk_baseline *baseline, psk_document *document)
{
    psk_reporter reporter = { .arena = document->arena };
    const psk_content *content = &document->content;
    size_t nul = strlen(content->bytes);

    if (!strstr(content->bytes, "\"" PSK_BASELINE_KEY "\"")) {
        refuse(baseline, psk_at_span(document, 0, 0),
               "this is not a baseline, since it has no \"" PSK_BASELINE_KEY "\"");
        return;
    }
    if (nul < content->size) {
        refuse_damage(baseline, psk_at_span(document, nul, nul), "it has a NUL byte");
        return;
    }
    psk_read_json(&reporter, document);

    const psk_node *version = psk_member(document->root, PSK_BASELINE_KEY);
    const psk_diagnostic *slip = reporter.findings.count > 0 ? reporter.findings.items[0] : NULL;
    double number = version && version->kind == PSK_NODE_NUMBER ? version->number : 0;

    if (version && number > VERSION)
        refuse(baseline, psk_at_value(version),
               psk_sprintf(baseline->arena,
                           "this baseline is of version %.20s, and this pslint reads only version "
                           "%d; get a newer pskit",
                           version->text, VERSION));
    else if (slip)
        refuse_damage(baseline, psk_at_span(document, slip->start.offset, slip->start.offset),
                      slip->message);
    else if (!version)
        refuse(baseline, psk_at_span(document, 0, 0), "this is not a baseline");
    else if (number != VERSION)
        refuse_damage(baseline, psk_at_value(version), "there is no such version");
    else
        read_files(baseline, document->root);
}

psk_baseline *psk_read_baseline(psk_arena *arena, const psk_fs *fs, const char *path,
                                const char *shown_path)
{
    psk_baseline *baseline = psk_new_baseline(arena, fs, path);
    psk_arena *scratch = psk_subarena(arena);
    psk_document document = { .arena = scratch, .path = path, .shown_path = shown_path };
    int error = psk_read_file(scratch, fs, path, PSK_MAX_FILE_SIZE, &document.content);

    if (error || document.content.whole_size > PSK_MAX_FILE_SIZE)
        baseline->error = psk_sprintf(arena, "cannot read the baseline %s: %s%s", shown_path,
                                      psk_file_error(error ? error : EFBIG),
                                      error == ENOENT ? "; --write-baseline makes one" : "");
    else
        read_document(baseline, &document);
    psk_arena_free(scratch);
    if (baseline->error) {
        baseline->files.count = 0;
        baseline->by_name = (psk_map){ 0 };
    }
    return baseline;
}

static int compare_files(const void *a, const void *b)
{
    return strcmp((*(const psk_known_file *const *)a)->name,
                  (*(const psk_known_file *const *)b)->name);
}

static int compare_findings(const void *a, const void *b)
{
    const psk_known *first = a;
    const psk_known *second = b;
    int order = strcmp(first->rule, second->rule);

    if (order == 0)
        order = strcmp(first->message, second->message);
    if (order == 0)
        order = strcmp(first->fingerprint.code, second->fingerprint.code);
    if (order == 0)
        order =
            memcmp(&first->fingerprint.near, &second->fingerprint.near, sizeof(psk_surroundings));
    if (order == 0)
        order = (first->cost > second->cost) - (first->cost < second->cost);
    if (order == 0)
        order = (int)first->severity - (int)second->severity;
    return order != 0 ? order : first->is_never_loaded - second->is_never_loaded;
}

static void put_finding(psk_json_tree json, const psk_known *known)
{
    const uint8_t *bytes = (const uint8_t *)&known->fingerprint.near;
    psk_text near = { .arena = json.arena };

    for (size_t i = 0; i < sizeof known->fingerprint.near; i++)
        psk_putf(&near, "%02x", bytes[i]);
    psk_json_string(json, "rule", known->rule);
    psk_json_string(json, "severity", psk_severity_names[known->severity]);
    if (known->is_never_loaded)
        psk_json_bool(json, "never_loaded", true);
    psk_json_string(json, "message", known->message);
    if (known->cost > 0)
        psk_json_number(json, "cost", known->cost);
    psk_json_string(json, "code", known->fingerprint.code);
    psk_json_string(json, "near", psk_string(&near));
}

size_t psk_put_baseline(psk_text *out, psk_baseline *baseline)
{
    psk_json_tree root = psk_json_new(out->arena, "{s:i}", PSK_BASELINE_KEY, VERSION);
    psk_json_tree files = psk_json_object(root, "files");
    size_t count = 0;

    PSK_SORT(baseline->files, compare_files);
    PSK_EACH (file, baseline->files) {
        psk_json_tree list = { 0 };

        PSK_SORT((*file)->findings, compare_findings);
        PSK_EACH (known, (*file)->findings) {
            if (psk_is_fixed(known))
                continue;
            if (!list.value)
                list = psk_json_array(files, (*file)->name);
            put_finding(psk_json_object(list, NULL), known);
            count++;
        }
    }
    psk_put_json(&(psk_json){ .out = out }, root);
    return count;
}
