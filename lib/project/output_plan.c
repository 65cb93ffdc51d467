#include "project/output_plan.h"

#include "convert/formats.h"
#include "fs/names.h"
#include "fs/path.h"
#include "fs/save.h"

const char *psk_without_extension(psk_arena *arena, const char *path)
{
    const psk_format *format = psk_format_of_path(path);

    return psk_strndup(arena, path,
                       strlen(path) - strlen(format ? format->extension : psk_extension_of(path)));
}

const char *psk_shown_output(psk_arena *arena, const psk_output_plan *out, const char *path)
{
    if (out->is_folder)
        return psk_normalize(arena, psk_join(arena, out->given, psk_below(out->path, path)));
    if (psk_equal(path, out->path))
        return out->given;
    return psk_normalize(arena,
                         psk_join(arena, psk_folder_of(arena, out->given), psk_name_of(path)));
}

bool psk_holds_payload(psk_arena *arena, const psk_fs *fs, const char *path,
                       const psk_payload *payload)
{
    psk_arena *scratch = psk_subarena(arena);
    psk_content wanted;
    bool holds = psk_fetch_payload(scratch, fs, payload, &wanted) == 0 &&
                 psk_file_holds(path, wanted.bytes, wanted.size);

    psk_arena_free(scratch);
    return holds;
}

static bool claim(psk_output_plan *out, const psk_slot *slot, psk_planned_file *file)
{
    file->exists = slot->exists;
    psk_plan_claim(&out->plan, slot, file);
    return true;
}

/* Goes by how it starts, with its members in either order and laid out in any way. */
static bool is_report(psk_arena *arena, const psk_content *content)
{
    enum { ENOUGH = 64 };
    psk_text start = { .arena = arena };
    const char *version = "{\"version\":";

    for (size_t i = psk_bom_size(content->bytes, content->size);
         i < content->size && start.size < ENOUGH; i++)
        if (!psk_is_space(content->bytes[i]))
            psk_put_char(&start, content->bytes[i]);

    const char *rest = psk_string(&start);

    if (!psk_starts_with(rest, version))
        return psk_starts_with(rest, "{\"conversions\":[");
    rest += strlen(version);
    return psk_starts_with(rest + strspn(rest, PSK_DIGITS), ",\"conversions\":[");
}

/* Why the report may not go there, or NULL. */
static const char *bar_to_report(const psk_output_plan *out, const psk_slot *slot)
{
    psk_arena *arena = out->plan.arena;
    psk_content content;

    if (slot->read_as)
        return "which this run reads; give the report another name";
    if (slot->claimant)
        return "which is an output; give the report another name";
    if (!slot->exists || psk_type_at(&psk_disk, slot->place) != PSK_ENTRY_FILE)
        return NULL;

    int error = psk_read_file(arena, &psk_disk, slot->place, PSK_MAX_FILE_SIZE, &content);

    if (!error && (content.size == 0 || is_report(arena, &content)))
        return NULL;
    if (psk_identify(arena, psk_formats, slot->place, &content, false).role != PSK_OTHER_FILE)
        return "which is an effect or uses one; give the report another name";
    return out->force ? NULL : "which is not a report; --force overwrites it";
}

bool psk_claim_report(psk_output_plan *out, const char *given, psk_planned_file *report)
{
    report->path = psk_is_open_stream(given) ? given : psk_output_path(out->plan.arena, given);

    psk_slot slot = psk_plan_look(&out->plan, report->path);
    const char *bar = bar_to_report(out, &slot);

    if (slot.fault && !slot.read_as)
        psk_tell(out->run, PSK_CANNOT_WRITE,
                 "nothing is written, since %s; give the report another name", slot.fault);
    else if (bar)
        psk_tell(out->run, PSK_IN_THE_WAY,
                 "nothing is written, since the report would overwrite %s, %s", given, bar);
    else
        return claim(out, &slot, report);
    return false;
}

/* Why nothing of an input can go where its main output would, or NULL. */
static const char *bar_to_output(psk_output_plan *out, const psk_slot *slot, const char *path)
{
    psk_arena *arena = out->plan.arena;
    const char *own = out->is_folder ? psk_below(out->path, path) : psk_name_of(path);

    if (out->target->needs_utf8_names && !psk_equal(own, psk_valid_utf8(arena, own, strlen(own))))
        return psk_sprintf(arena, "its name is not UTF-8, which %s needs", out->target->title);
    if (out->is_folder && !psk_below(out->path, slot->place))
        return psk_sprintf(arena, "a link leads from %s out of the output's folder",
                           psk_folder_of(arena, psk_shown_output(arena, out, path)));
    return NULL;
}

/* Only the names that we choose are compared with what is on the disk. */
static const char *clash_in_output(psk_output_plan *out, const char *path)
{
    return out->is_folder ? psk_plan_clash_on_disk(&out->plan, out->path, path) : NULL;
}

/* Renaming the result instead would break whatever refers to it. */
static bool refuse_name(const psk_output_plan *out, const psk_planned_file *main, const char *fault)
{
    psk_tell(out->run, PSK_CANNOT_WRITE,
             "%s is not converted, since %s; rename it, or give another -o", main->owner, fault);
    return false;
}

static bool engine_can_open(const psk_output_plan *out, const psk_planned_file *main)
{
    const char *own = out->is_folder ? psk_below(out->path, main->path) : psk_name_of(main->path);

    if (!out->target->refuses_backslashes || !strchr(own, '\\'))
        return true;
    psk_tell(
        out->run, PSK_HAS_ERRORS,
        "%s: not converted, since %s cannot open a file with a backslash in its path; rename it",
        main->owner, out->target->title);
    return false;
}

bool psk_claim_folder_of(psk_output_plan *out, const psk_planned_file *main)
{
    const char *folder = psk_folder_of(out->plan.arena, main->path);
    psk_slot slot = psk_plan_look(&out->plan, main->path);
    const char *fault = bar_to_output(out, &slot, main->path);

    if (!fault)
        fault = clash_in_output(out, folder);
    if (!fault)
        fault = psk_plan_claim_folder(&out->plan, folder);
    return !fault || refuse_name(out, main, fault);
}

static bool is_place_of(psk_output_plan *out, const psk_slot *slot, const char *input)
{
    return psk_equal(slot->place, psk_plan_look(&out->plan, input).place) ||
           psk_equal(slot->place, psk_real_path(out->plan.arena, &psk_disk, input));
}

bool psk_claim_main(psk_output_plan *out, psk_planned_file *main, const char *normalized)
{
    psk_arena *arena = out->plan.arena;
    psk_slot slot = psk_plan_look(&out->plan, main->path);
    const psk_planned_file *other = slot.claimant;
    const char *fault = bar_to_output(out, &slot, main->path);

    if (!engine_can_open(out, main))
        return false;
    if (fault)
        return refuse_name(out, main, fault);
    if (slot.read_as && !(normalized && is_place_of(out, &slot, normalized))) {
        psk_tell(out->run, PSK_IN_THE_WAY,
                 "%s is not converted, since %s is a file that this run reads; give another -o",
                 main->owner, psk_shown_output(arena, out, main->path));
        return false;
    }
    if (other) {
        psk_tell(out->run, PSK_IN_THE_WAY, "%s is not converted, since %s is taken by the input %s",
                 main->owner, psk_shown_output(arena, out, main->path), other->owner);
        return false;
    }
    fault = slot.fault ? slot.fault : clash_in_output(out, main->path);
    return fault ? refuse_name(out, main, fault) : claim(out, &slot, main);
}

bool psk_claim_own(psk_output_plan *out, psk_planned_file *file)
{
    psk_slot slot = psk_plan_look(&out->plan, file->path);
    const char *shown = psk_shown_output(out->plan.arena, out, file->path);
    const char *fault = slot.fault ? slot.fault : clash_in_output(out, file->path);

    if (slot.read_as || slot.claimant)
        psk_tell(out->run, PSK_IN_THE_WAY, "%s is not written, since %s is %s", file->owner, shown,
                 slot.read_as ? "a file that this run reads" : "taken by an effect");
    else if (fault)
        psk_tell(out->run, PSK_CANNOT_WRITE, "%s is not written, since %s", file->owner, fault);
    else
        return claim(out, &slot, file);
    return false;
}

typedef struct {
    psk_output_plan *out;
    const char *folder;
    const char *wish; /* the path with no number */
    const char *key;  /* what files that are alike have in common, or NULL */
    const psk_side_file *file;
    psk_planned_file *planned;
} request;

/* Counting on from the last one keeps many files of one name linear. */
static const char *next_path(const request *r)
{
    psk_arena *arena = r->out->plan.arena;
    const char *extension = r->file->extension;
    size_t *number = psk_map_get(&r->out->numbers, r->wish);

    if (!number) {
        number = PSK_NEW(arena, size_t);
        psk_map_set(arena, &r->out->numbers, psk_strdup(arena, r->wish), number);
    }
    if (++*number == 1)
        return psk_strdup(arena, r->wish);
    return psk_sprintf(arena, "%.*s-%zu%s", (int)(strlen(r->wish) - strlen(extension)), r->wish,
                       *number, extension);
}

static bool is_free(const request *r, const char *path, const psk_slot *slot)
{
    psk_plan *plan = &r->out->plan;
    const char *extension = r->file->extension;
    /* An image or a model that is there may be another effect's, so even --force leaves it. */
    bool is_asset = psk_image_type_of_name(extension) != PSK_IMAGE_UNKNOWN ||
                    psk_is_one_of(extension, ".g3d .glb");

    if (slot->claimant || slot->fault || psk_plan_clash_on_disk(plan, r->folder, path) ||
        psk_format_of_path(path) !=
            psk_format_of_path(psk_concat(plan->arena, "name", extension, "")))
        return false;
    if (slot->read_as || (is_asset && slot->exists))
        return r->key && psk_holds_payload(plan->arena, &r->out->inputs, path, &r->file->payload);
    return true;
}

static void claim_free(void *context)
{
    request *r = context;
    psk_arena *arena = r->out->plan.arena;
    psk_planned_file *namesakes = r->key ? psk_map_get(&r->out->shared, r->key) : NULL;
    psk_slot slot;

    for (r->planned = namesakes; r->planned; r->planned = r->planned->namesake)
        if (psk_same_payload(&r->planned->payload, &r->file->payload))
            return;

    psk_planned_file *planned = r->planned = PSK_NEW(arena, psk_planned_file);

    do {
        planned->path = next_path(r);
        slot = psk_plan_look(&r->out->plan, planned->path);
    } while (!is_free(r, planned->path, &slot));
    planned->payload = psk_keep_payload(arena, r->file->payload);
    planned->is_input = slot.read_as != NULL;
    planned->standing = planned->is_input ? PSK_SAME_ALREADY : PSK_WRITABLE;
    planned->namesake = namesakes;
    claim(r->out, &slot, planned);
    if (r->key)
        psk_map_set(arena, &r->out->shared, psk_strdup(arena, r->key), planned);
}

psk_planned_file *psk_claim_free(psk_output_plan *out, psk_arena *arena, const char *folder,
                                 const psk_side_file *file)
{
    const psk_payload *payload = &file->payload;
    const char *name = psk_portable_name(arena, psk_concat(arena, file->stem, file->extension, ""));
    request r = {
        .out = out, .folder = folder, .wish = psk_join(arena, folder, name), .file = file
    };

    if (payload->bytes || payload->source)
        r.key = psk_sprintf(arena, "%s//%zu %s", r.wish, payload->size,
                            file->origin ? file->origin : "");
    psk_with_lock(&out->guarded, arena, claim_free, &r);
    return r.planned;
}

const char *psk_claim_asset_folder(psk_output_plan *out, const char *top)
{
    psk_arena *arena = out->plan.arena;
    const char *folder = psk_join(arena, top, PSK_ASSET_FOLDER);
    psk_slot slot = psk_plan_look(&out->plan, folder);

    if (bar_to_output(out, &slot, folder) || (slot.exists && !psk_is_true_folder(folder)) ||
        clash_in_output(out, folder))
        return NULL;
    return psk_plan_claim_folder(&out->plan, folder) ? NULL : folder;
}

static void find_asset(void *context)
{
    request *r = context;

    r->planned = psk_map_get(&r->out->assets, r->key);
}

static void add_asset(void *context)
{
    const request *r = context;
    psk_arena *arena = r->out->plan.arena;

    psk_map_set(arena, &r->out->assets, psk_strdup(arena, r->key), r->planned);
}

psk_planned_file *psk_find_asset(psk_output_plan *out, psk_arena *arena, const char *folder,
                                 const psk_side_file *file)
{
    request r = { .out = out, .key = psk_concat(arena, folder, "//", file->identity) };

    psk_with_lock(&out->guarded, arena, find_asset, &r);
    return r.planned;
}

psk_planned_file *psk_claim_asset(psk_output_plan *out, psk_arena *arena, const char *folder,
                                  const psk_side_file *file)
{
    request r = { .out = out, .key = psk_concat(arena, folder, "//", file->identity) };

    psk_with_lock(&out->guarded, arena, find_asset, &r);
    if (!r.planned) {
        r.planned = psk_claim_free(out, arena, folder, file);
        psk_with_lock(&out->guarded, arena, add_asset, &r);
    }
    return r.planned;
}
