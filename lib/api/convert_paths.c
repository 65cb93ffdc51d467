/* Converting files and folders. A run has four steps, and only the last changes the disk:
 *
 * 1. Every input is read, on all threads. One that needs no name but its own is converted at once.
 * 2. Each input's main output, the manifest and the report get their places, or are refused.
 * 3. The other inputs are loaded again, since all of them would not fit in memory, and converted.
 *    Those of one folder take turns, so that the names of their files do not depend on the threads.
 * 4. What was planned is saved, on all threads, and then the manifest of what was saved. */
#include "api/converting.h"
#include "convert/formats.h"
#include "fs/path.h"
#include "fs/save.h"
#include "project/manifest.h"
#include "project/reader.h"
#include "shared/copies.h"

/* What comes of one effect. */
typedef struct {
    psk_converted result;
    psk_file_set set;
    psk_cues cues; /* for the manifest */
} outcome;

/* One part of an input: an effect file, or a use. */
typedef struct {
    const char *path;
    bool is_in_target_format, is_use;
    bool is_named_later;      /* its effects get names of their own, beside `main` */
    psk_planned_file main;    /* with no path if nothing is saved */
    const char *asset_folder; /* NULL: its images and models go beside it */
    outcome *outcomes;
    size_t outcome_count;

    bool is_waiting;        /* for step 3 */
    const psk_input *input; /* until it is converted */
    size_t part, part_count;
    psk_log log;
} job;

typedef PSK_LIST(job *) job_list;

typedef struct {
    psk_reader reader;
    psk_convert_settings settings;
    psk_conversion model; /* what each conversion starts as */
    psk_output_plan out;
    psk_manifest manifest;
    const char *saved_manifest; /* its shown path, or NULL */
    psk_image_cache images;
    bool is_batch, copies_assets;
    job_list jobs; /* in the order in which they are shown */
    PSK_LIST(job_list *) folders;
} batch;

/* One effect on its way. */
typedef struct {
    batch *b;
    job *job;
    const psk_examined *file; /* the job's part, loaded */
    psk_worker *worker;
    psk_log *log;
    psk_map *plain_uses; /* the files whose own name a use in this folder has asked for */
    const char *folder;
    outcome *outcome;
} task;

/* Whether the file is a unit or the like, and so may give any number of effects. */
static bool is_referrer(const batch *b, const char *path)
{
    psk_arena *arena = b->reader.run->arena;
    psk_content content;

    return !psk_equal(path, "-") &&
           psk_read_file(arena, &b->out.inputs, path, PSK_MAX_FILE_SIZE, &content) == 0 &&
           psk_identify(arena, psk_formats, path, &content, true).role == PSK_REFERRING_FILE;
}

/* Returns what is wrong with the output, or NULL. */
static const char *choose_output(batch *b)
{
    psk_run *run = b->reader.run;
    psk_output_plan *out = &b->out;
    const char *given = out->given;
    const char *only = run->paths.count == 1 ? run->paths.items[0] : NULL;

    b->is_batch = run->paths.count > 1 || (only && psk_is_folder(&out->inputs, only));
    b->reader.bare_only = "-o DIR/ converts each";
    if (!given)
        return b->is_batch ? "several inputs, or a folder, need -o DIR" : NULL;

    bool is_folder = psk_is_folder(&psk_disk, given) || psk_ends_with(given, "/");
    bool has_extension = psk_format_of_path(given) != NULL;

    if (only && (is_folder || (!has_extension && !psk_exists(&psk_disk, given))))
        b->is_batch = b->is_batch || is_referrer(b, only);
    out->is_folder = is_folder || (b->is_batch && !has_extension);
    if (b->is_batch && !out->is_folder)
        return psk_sprintf(
            run->arena, "several inputs, or a folder, cannot go into the one file %s; give -o DIR",
            given);

    bool is_stream = psk_is_open_stream(given) && !out->is_folder;

    b->copies_assets = !b->settings.no_copy_assets && !is_stream &&
                       psk_type_at(&psk_disk, given) != PSK_ENTRY_OTHER;
    out->path = is_stream ? given : psk_output_path(run->arena, given);
    if (out->is_folder) {
        run->options.skipped_folder = out->path = psk_real_path(run->arena, &psk_disk, given);
        b->reader.bare_only = NULL;
    }
    return NULL;
}

static const char *main_path(psk_arena *arena, const psk_output_plan *out, const psk_input *input,
                             const psk_examined *part)
{
    const psk_argument *argument = input->argument;
    const char *below = psk_name_of(input->path);

    if (!out->is_folder)
        return out->path;
    if (!psk_equal(part->path, input->path))
        below = psk_name_of(part->path);
    else if (argument->is_stdin)
        below = "stdin";
    else if (argument->is_folder)
        below = psk_below(argument->path, input->path);
    return psk_join(
        arena, out->path,
        psk_concat(arena, psk_without_extension(arena, below), out->target->extension, ""));
}

/* A use is named after its file and the file that refers to it. When that is the input, a use with
 * no overrides needs only its file's name, unless another has made something else of that file. */
static const char *name_of_use(const task *t)
{
    const psk_examined *use = t->file;
    psk_arena *kept = t->worker->kept;

    if (use->name)
        return use->name;
    return psk_map_add(kept, t->plain_uses, psk_strdup(kept, use->path)) ? NULL : use->referrer;
}

/* For a use, or for a system of a scene. */
static psk_planned_file *place_effect(const task *t, const psk_effect *effect)
{
    psk_arena *arena = t->worker->scratch;
    const char *name = effect->name ? psk_plain_name(arena, effect->name) : name_of_use(t);
    psk_side_file file = { psk_without_extension(arena, psk_name_of(t->job->main.path)),
                           t->b->out.target->extension };

    if (name)
        file.stem = psk_concat(arena, file.stem, ".", *name ? name : "system");
    return psk_claim_free(&t->b->out, arena, t->folder, &file);
}

static bool merges_assets(const batch *b)
{
    return b->is_batch && b->out.target->shares_assets;
}

/* The first folder to need an asset names it, so a new one waits for the folders before its own. */
static psk_planned_file *place_asset(const task *t, const psk_side_file *file)
{
    psk_output_plan *out = &t->b->out;
    psk_arena *arena = t->worker->scratch;
    const char *shared = t->job->asset_folder;

    if (shared && !psk_find_asset(out, arena, shared, file))
        psk_wait_for_earlier_tasks(t->worker);
    return psk_claim_asset(out, arena, shared ? shared : t->folder, file);
}

static const char *place_side_file(void *context, const psk_side_file *file)
{
    const task *t = context;
    psk_output_plan *out = &t->b->out;
    psk_arena *arena = t->worker->scratch;
    const char *folder = file->is_common && out->is_folder ? out->path : t->folder;
    psk_planned_file *planned = file->identity && merges_assets(t->b)
                                    ? place_asset(t, file)
                                    : psk_claim_free(out, arena, folder, file);

    PSK_PUSH(t->worker->kept, t->outcome->set.files, planned);
    return psk_relative(arena, t->folder, planned->path);
}

static void list_converted_children(const task *t, const psk_effect *effect, psk_map *files)
{
    PSK_EACH (child, effect->children) {
        if (!child->merged)
            continue;

        const char *file = child->merged->document->path;
        const psk_input *input = psk_map_get(&t->job->input->group->by_path, file);

        if (input && psk_is_wanted(input))
            psk_map_add(t->worker->scratch, files, file);
        list_converted_children(t, child->merged, files);
    }
}

/* A manifest is for a folder. A mod that is normalized in place still has its units. */
static bool is_for_manifest(const job *j)
{
    return j->input->argument->is_folder && !psk_equal(j->main.path, j->path);
}

/* A unit that is converted brings its splashes, wherever they are. */
static bool are_splashes_converted(const psk_input *input, const psk_effect *effect)
{
    bool have_units = true;
    bool have_files = true;

    PSK_EACH (referral, input->referrals)
        have_units = have_units && referral->from->in_scope;
    PSK_EACH (file, effect->splash_files) {
        const psk_input *splash = psk_map_get(&input->group->by_path, *file);

        have_files = have_files && splash && psk_is_wanted(splash);
    }
    return have_units || have_files;
}

static psk_destination destination_of(task *t, const psk_effect *effect, const char *path)
{
    batch *b = t->b;
    const char *root = b->reader.run->options.root;
    const psk_argument *argument = t->job->input->argument;
    const char *mirrored = argument->is_folder ? argument->path : NULL;
    psk_destination destination = { .source_root = root ? root : mirrored, .mirrored = mirrored };

    if (!path)
        return destination;
    destination.folder = t->folder;
    destination.stem = psk_without_extension(t->worker->scratch, psk_name_of(path));
    if (root && psk_below(root, t->folder))
        destination.folder_in_root = psk_below(root, t->folder);
    else if (b->out.is_folder)
        destination.folder_in_root = psk_below(b->out.path, t->folder);
    destination.has_common_files = !psk_is_open_stream(path);
    destination.merges_assets = merges_assets(b);
    destination.joins_splashes =
        is_for_manifest(t->job) && are_splashes_converted(t->job->input, effect);
    destination.name = place_side_file;
    destination.context = t;
    /* A file that is normalized stays among the files that it uses. */
    if (b->copies_assets && !psk_equal(path, t->job->input->path)) {
        destination.images = &b->images;
        list_converted_children(t, effect, &destination.mirrored_children);
    }
    return destination;
}

static void convert_one(task *t, const psk_effect *effect)
{
    psk_arena *kept = t->worker->kept;
    psk_converted *result = &t->outcome->result;
    psk_planned_file *main =
        t->job->main.path && t->job->is_named_later ? place_effect(t, effect) : &t->job->main;
    psk_conversion conversion = t->b->model;

    conversion.arena = t->worker->scratch;
    conversion.fs = &t->b->reader.project->fs;
    conversion.destination = destination_of(t, effect, main->path);
    conversion.log = t->log;
    conversion.shown = result->input;
    psk_convert_into(result, kept, &conversion, effect, &t->b->settings);
    t->outcome->set.failure = result->code;
    if (result->code != PSK_OK)
        return;
    main->payload = psk_keep_payload(kept, psk_text_payload(psk_main_text(&conversion)));
    if (main->path)
        PSK_PUSH(kept, t->outcome->set.files, main);
    else
        result->outputs =
            psk_copy(kept, &(psk_output){ "-", main->payload.bytes, main->payload.size },
                     sizeof(psk_output));
    result->output_count = !main->path;
}

static void convert_job(task *t)
{
    job *j = t->job;

    t->folder = j->main.path ? psk_folder_of(t->worker->scratch, j->main.path) : NULL;
    for (size_t i = 0; i < j->outcome_count; i++) {
        t->outcome = &j->outcomes[i];
        convert_one(t, t->file->effects.items[i]);
    }
}

static void fail_job(job *j, psk_code failure)
{
    j->is_waiting = false;
    for (size_t i = 0; i < j->outcome_count; i++)
        j->outcomes[i].set.failure = failure;
}

/* Says why the part cannot be converted at all, if it cannot. */
static psk_code check_part(const batch *b, const psk_examined *file, psk_result *result)
{
    size_t count = file->effects.count;

    if (result->log.worst != PSK_OK || file->errors.count > 0) {
        psk_remark(&result->log, PSK_HAS_ERRORS, "%s: not %sconverted, since it has errors",
                   file->shown, file->is_referrer && file->parts.count > 1 ? "wholly " : "");
        return PSK_HAS_ERRORS;
    }
    if (file->referrer && !b->out.is_folder && file->parts.count > 2) {
        /* The referring file itself is part 0, so this is said once. */
        if (result->part == 1)
            psk_remark(&result->log, PSK_CANNOT_WRITE,
                       "%s uses %zu effects, which need a file each; give -o DIR",
                       file->parts.items->shown, file->parts.count - 1);
        return PSK_CANNOT_WRITE;
    }
    if (count > 0 && file->effects.items[0]->name && !b->out.path) {
        psk_remark(&result->log, PSK_CANNOT_WRITE,
                   "%s holds %zu systems, which need a file each; give -o DIR", file->shown, count);
        return PSK_CANNOT_WRITE;
    }
    return PSK_OK;
}

static void keep_cues(psk_arena *kept, job *j, const psk_examined *file)
{
    for (size_t i = 0; i < j->outcome_count; i++)
        PSK_EACH (cue, file->usages[i].cues)
            PSK_PUSH(kept, j->outcomes[i].cues, psk_copy_cue(kept, cue));
}

/* Step 1. */
static void read_part(psk_reader *reader, const psk_input *input, const psk_examined *file,
                      psk_worker *worker, psk_result *result)
{
    batch *b = (batch *)reader;
    psk_arena *kept = worker->kept;
    psk_code failure = check_part(b, file, result);
    size_t count = file->effects.count;
    bool is_scene = count > 0 && file->effects.items[0]->name;
    bool is_further = file->referrer && !file->parts.items->is_referrer;
    job *j = result->data = PSK_NEW(kept, job);

    *j = (job){
        .path = psk_strdup(kept, input->argument->is_stdin ? PSK_STANDARD_INPUT_PATH : input->path),
        .is_in_target_format = file->format == b->out.target,
        .is_use = file->referrer != NULL,
        .is_named_later = is_scene || (file->referrer && b->out.is_folder),
        .main = { .path = psk_strdup(kept, main_path(worker->scratch, &b->out, input, file)),
                  .owner = psk_strdup(kept, file->shown) },
        .input = input,
        .part = result->part,
        .part_count = file->parts.count,
        .log.is_lenient = file->is_unused
    };
    if (failure == PSK_HAS_ERRORS)
        count = 1;
    /* A mod that is normalized keeps its overrides in its units, so a use needs no file. */
    else if (j->is_use && b->out.is_folder && psk_equal(j->main.path, j->path))
        count = 0;
    j->outcomes = PSK_ARRAY(kept, outcome, count);
    j->outcome_count = count;
    for (size_t i = 0; i < count; i++)
        j->outcomes[i].result =
            (psk_converted){ .input = j->main.owner,
                             .system = failure == PSK_HAS_ERRORS
                                           ? NULL
                                           : psk_strdup(kept, file->effects.items[i]->name),
                             .from = file->format ? file->format->name : NULL,
                             .to = b->model.target->name,
                             .is_in_batch = b->is_batch,
                             .is_changed_use = is_further && !file->has_other_splash,
                             .has_other_splash = is_further && file->has_other_splash };
    if (!failure && is_for_manifest(j))
        keep_cues(kept, j, file);
    if (failure || count == 0)
        fail_job(j, failure);
    else if (b->out.path && (j->is_named_later || b->copies_assets || !b->out.target->is_neutral))
        result->keeps_batch = j->is_waiting = true;
    else
        convert_job(
            &(task){ .b = b, .job = j, .file = file, .worker = worker, .log = &result->log });
}

static void take_job(psk_reader *reader, const psk_result *result)
{
    PSK_PUSH(reader->run->arena, ((batch *)reader)->jobs, result->data);
}

/* Step 2. */
static void claim_main(batch *b, job *j)
{
    /* The one case in which a file that is read may be written: an input, in its own format. */
    const char *normalized = j->is_in_target_format && !j->is_use ? j->path : NULL;

    if (j->outcome_count == 0 || j->outcomes->set.failure || !j->main.path)
        return;
    if (j->is_named_later ? !psk_claim_folder_of(&b->out, &j->main)
                          : !psk_claim_main(&b->out, &j->main, normalized))
        fail_job(j, PSK_IN_THE_WAY);
}

static bool has_cues(const batch *b)
{
    PSK_EACH (item, b->jobs)
        for (size_t i = 0; i < (*item)->outcome_count; i++)
            if ((*item)->outcomes[i].cues.count > 0)
                return true;
    return false;
}

/* The job's part of its input as step 1 saw it, or NULL if a file has changed too much since. */
static const psk_examined *part_of(const job *j, const psk_examined *whole)
{
    if (whole->parts.count != j->part_count)
        return NULL;

    const psk_examined *part = &whole->parts.items[j->part];

    if (part->errors.count + part->unreadable.count > 0 || part->effects.count != j->outcome_count)
        return NULL;
    return part;
}

static void convert_folder(void *context, size_t index, psk_worker *worker)
{
    batch *b = context;
    const job_list *jobs = b->folders.items[index];
    psk_map plain_uses = { 0 };
    psk_examined whole = { 0 };

    for (size_t i = 0; i < jobs->count; i++) {
        job *j = jobs->items[i];
        psk_worker own = *worker;
        task t = { .b = b, .job = j, .worker = &own, .log = &j->log, .plain_uses = &plain_uses };

        if (i == 0 || jobs->items[i - 1]->input != j->input) {
            psk_arena_reset(worker->scratch);
            whole = psk_examine(b->reader.project, j->input, worker);
        }
        /* The input stays loaded for its other parts. */
        own.scratch = psk_subarena(worker->scratch);
        j->log.arena = worker->kept;
        t.file = part_of(j, &whole);
        if (t.file) {
            convert_job(&t);
        } else {
            psk_remark(&j->log, PSK_HAS_ERRORS,
                       "%s: not converted, since it changed while it was read", j->main.owner);
            fail_job(j, PSK_HAS_ERRORS);
        }
        psk_arena_free(own.scratch);
    }
}

/* The top of the output, unless the target's engine could not follow a path to there: it loads each
 * mod by itself, or starts its paths at a root. */
static const char *asset_top(const batch *b, const job *j)
{
    const char *root = b->reader.run->options.root;
    const char *mod = j->input->group->mod.root;
    const psk_argument *argument = j->input->argument;
    const char *below = mod && argument->is_folder ? psk_below(argument->path, mod) : NULL;
    const char *top = b->out.path;

    if ((b->out.target->layout || b->out.target->paths_from_root) && below)
        top = psk_normalize(b->reader.run->arena, psk_join(b->reader.run->arena, top, below));
    if (b->out.target->paths_from_root && root && psk_below(top, root) &&
        psk_below(root, j->main.path))
        top = root;
    return psk_below(top, j->main.path) ? top : b->out.path;
}

static void choose_asset_folders(batch *b)
{
    if (!merges_assets(b) || !b->copies_assets || b->folders.count < 2)
        return;
    PSK_EACH (item, b->jobs)
        if ((*item)->is_waiting)
            (*item)->asset_folder = psk_claim_asset_folder(&b->out, asset_top(b, *item));
}

/* Step 3. All the parts of one input go to one folder. */
static void convert_waiting(batch *b)
{
    psk_arena *arena = b->reader.run->arena;
    psk_map by_folder = { 0 };

    PSK_EACH (item, b->jobs) {
        if (!(*item)->is_waiting)
            continue;

        const char *folder =
            psk_folder_of(arena, psk_plan_look(&b->out.plan, (*item)->main.path).place);
        job_list *jobs = psk_map_get(&by_folder, folder);

        if (!jobs) {
            jobs = PSK_NEW(arena, job_list);
            psk_map_set(arena, &by_folder, folder, jobs);
            PSK_PUSH(arena, b->folders, jobs);
        }
        PSK_PUSH(arena, *jobs, *item);
    }
    choose_asset_folders(b);
    psk_team_run(&b->reader.team, b->folders.count, convert_folder, b);
    PSK_EACH (item, b->jobs)
        psk_tell_log(b->reader.run, &(*item)->log);
}

/* Step 4. */
static void save(batch *b)
{
    psk_arena *arena = b->reader.run->arena;
    psk_file_sets sets = { 0 };
    psk_map seen = { 0 };

    PSK_EACH (item, b->jobs)
        for (size_t i = 0; i < (*item)->outcome_count; i++)
            PSK_PUSH(arena, sets, &(*item)->outcomes[i].set);
    psk_save_sets(&b->out, &b->reader.team, sets);
    PSK_EACH (item, b->jobs) {
        const psk_planned_file *main = &(*item)->main;

        if (b->out.is_folder && main->exists &&
            psk_map_add(arena, &seen, psk_folder_of(arena, main->path)))
            psk_tell_stale_files(&b->out, psk_folder_of(arena, main->path));
    }
}

static void list_in_manifest(batch *b, const outcome *o)
{
    if (o->set.failure == PSK_IN_THE_WAY)
        b->manifest.keeps_old = true;
    if (o->set.failure || o->set.files.count == 0)
        return;

    const psk_planned_file *main = o->set.files.items[o->set.files.count - 1];

    PSK_EACH (cue, o->cues)
        PSK_PUSH(b->reader.run->arena, b->manifest.entries,
                 (psk_manifest_entry){ .cue = cue, .file = main->path });
}

static void save_manifest(batch *b)
{
    PSK_EACH (item, b->jobs)
        for (size_t i = 0; i < (*item)->outcome_count; i++)
            list_in_manifest(b, &(*item)->outcomes[i]);
    if (psk_save_manifest(&b->manifest, &b->reader.team))
        b->saved_manifest = psk_shown_output(b->reader.run->arena, &b->out, b->manifest.file.path);
}

static void hand_over(const batch *b, const job *j, outcome *o)
{
    psk_run *run = b->reader.run;
    psk_converted *result = &o->result;
    size_t count = o->set.failure ? 0 : o->set.files.count;
    psk_saved_file *files = PSK_ARRAY(run->arena, psk_saved_file, count);

    for (size_t i = 0; i < count; i++) {
        const psk_planned_file *file = o->set.files.items[count - 1 - i];

        files[i] =
            (psk_saved_file){ psk_shown_output(run->arena, &b->out, file->path), file->is_input };
    }
    result->files = files;
    result->file_count = count;
    result->manifest = b->saved_manifest;
    result->code = o->set.failure;
    if (b->settings.take)
        b->settings.take(b->settings.context, result);
    if (result->error)
        psk_tell(run, j->log.is_lenient ? PSK_OK : result->code, "%s: not converted, since %s",
                 result->input, result->error);
}

static void save_report(const batch *b, const char *path)
{
    const char *text =
        b->settings.report_text ? b->settings.report_text(b->settings.context) : NULL;
    int error = text ? psk_write_file(path, text, strlen(text)) : 0;

    if (error)
        psk_tell(b->reader.run, PSK_CANNOT_WRITE, "cannot write %s: %s", b->settings.report,
                 psk_file_error(error));
}

static bool start(batch *b, psk_run *run)
{
    const char *error =
        psk_apply_convert_settings(run->arena, &b->settings, &run->options, &b->model);

    b->reader =
        (psk_reader){ .run = run, .work = read_part, .take = take_job, .plan = &b->out.plan };
    b->out = (psk_output_plan){ .run = run,
                                .target = b->model.target,
                                .given = b->settings.output,
                                .force = b->settings.force,
                                .inputs = psk_fs_of(&run->options) };
    b->manifest = (psk_manifest){ .out = &b->out, .length_factor = b->model.length_factor };
    psk_init_guarded(&b->out.guarded, run->arena);
    psk_init_guarded(&b->images.guarded, run->arena);
    b->out.plan.arena = b->out.guarded.arena;
    if (!error)
        error = choose_output(b);
    if (error)
        psk_tell(run, PSK_BAD_REQUEST, "%s", error);
    else if (b->settings.compare && !psk_can_read(b->out.target))
        psk_tell(run, PSK_OK, "cannot compare, since pskit writes %s and does not read it",
                 b->out.target->name);
    return !error;
}

static void convert_all(psk_run *run, void *context)
{
    batch *b = context;
    psk_planned_file report = { 0 };

    if (!start(b, run))
        return;
    psk_read_all(&b->reader);
    if (run->paths.count == 0)
        return;
    PSK_EACH (item, b->jobs)
        claim_main(b, *item);
    if (has_cues(b))
        psk_claim_manifest(&b->manifest);
    if (b->settings.report && !psk_claim_report(&b->out, b->settings.report, &report))
        return;
    convert_waiting(b);
    save(b);
    save_manifest(b);
    PSK_EACH (item, b->jobs)
        for (size_t i = 0; i < (*item)->outcome_count; i++)
            hand_over(b, *item, &(*item)->outcomes[i]);
    if (report.path)
        save_report(b, report.path);
}

psk_code psk_convert_paths(const char *const *paths, size_t count, const psk_options *options,
                           const psk_convert_settings *settings, const psk_listener *listener)
{
    batch b = { 0 };

    if (settings)
        b.settings = *settings;
    return psk_start_run(paths, count, options, listener, convert_all, &b);
}
