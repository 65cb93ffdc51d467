/* Follows every path of a mod: first from its units and their like, and then from the effects that
 * those did not lead to. */
#include "project/mentions.h"

#include "assets/g3d.h"
#include "assets/model_file.h"
#include "fs/path.h"
#include "project/all_files.h"
#include "project/manifest.h"
#include "project/task.h"
#include "shared/paths.h"
#include "syntax/json_reader.h"

/* Stands in a guessed base for a folder whose name is not known. */
#define ANY_FOLDER "/?"

/* One way in which a file is read. */
typedef struct {
    psk_source *source;
    psk_use use;
    psk_route route; /* what the routes of its paths have in common */
} reading;

typedef struct {
    psk_mentions *all;
    psk_arena *arena, *scratch;
    psk_worker worker;
    psk_input_task task; /* of the file that is being followed */
    PSK_LIST(reading *) queue;
    psk_map real_folders;
    psk_map reached, queued; /* the files that have been read, and each way of reading them */
    psk_map by_place;        /* the mentions */
} finder;

const char *psk_real_file(const psk_mentions *all, const char *path)
{
    const char *known = psk_map_get(&all->real_files, path);

    return known ? known : psk_real_path(all->arena, &all->project->fs, path);
}

static const char *entry_of(finder *f, const char *path)
{
    const char *folder = psk_folder_of(f->arena, path);
    const char *real = psk_map_get(&f->real_folders, folder);

    if (!real) {
        real = psk_real_path(f->arena, &f->all->project->fs, folder);
        psk_map_set(f->arena, &f->real_folders, folder, (void *)real);
    }
    return psk_join(f->arena, real, psk_name_of(path));
}

/* Sources and their mentions. */

static psk_source *add_source(finder *f, psk_source source)
{
    psk_source *copy = psk_copy(f->arena, &source, sizeof source);

    psk_map_set(f->arena, &f->all->by_path, copy->path, copy);
    PSK_PUSH(f->arena, f->all->sources, copy);
    return copy;
}

static psk_source *add_document(finder *f, psk_source_kind kind, psk_document *document)
{
    return add_source(f, (psk_source){ .path = psk_real_file(f->all, document->path),
                                       .kind = kind,
                                       .document = document,
                                       .is_fixed = document->format->syntax == PSK_SYNTAX_CODE });
}

static psk_source *known_source(const finder *f, const char *path)
{
    return psk_map_get(&f->all->by_path, psk_real_file(f->all, path));
}

static void index_mention(finder *f, const psk_mention *mention, const char *file)
{
    psk_mention_list *list = psk_map_get(&f->all->by_target, file);

    if (!psk_map_add(f->arena, &f->by_place,
                     psk_sprintf(f->arena, "%p %s", (const void *)mention, file)))
        return;
    if (!list) {
        list = PSK_NEW(f->arena, psk_mention_list);
        psk_map_set(f->arena, &f->all->by_target, file, list);
    }
    PSK_PUSH(f->arena, *list, mention);
}

static void add_route(finder *f, psk_source *source, psk_mention found, psk_route route)
{
    const char *place =
        psk_sprintf(f->arena, "%p:%zu", (const void *)source, (size_t)found.span.start);
    psk_mention *mention = psk_map_get(&f->by_place, place);

    if (!mention) {
        found.source = source;
        mention = psk_copy(f->arena, &found, sizeof found);
        psk_map_set(f->arena, &f->by_place, place, mention);
        PSK_PUSH(f->arena, source->mentions, mention);
    }
    PSK_PUSH(f->arena, mention->routes, route);
    if (route.file)
        index_mention(f, mention, route.file);
}

static psk_mention mention_at(const psk_node *node, psk_path_kind kind)
{
    psk_mention mention = {
        .node = node, .span = node->value_span, .text = node->text, .kind = kind
    };

    return mention;
}

/* Effects and their owners. */

static void enqueue(finder *f, reading r)
{
    const char *key =
        psk_sprintf(f->arena, "%d%s\n%s\n%s\n%s", r.route.is_loaded, r.route.through, r.use.base,
                    r.route.user ? r.route.user : "", r.route.anchor ? r.route.anchor : "");

    r.use.document = r.source->document;
    psk_map_add(f->arena, &f->reached, r.route.through);
    if (r.use.document && r.use.document->root && psk_map_add(f->arena, &f->queued, key))
        PSK_PUSH(f->arena, f->queue, psk_copy(f->arena, &r, sizeof r));
}

static void follow_effect(finder *f, const reading *from, const psk_written_path *path,
                          psk_route route, const char *file)
{
    reading next = { .source = known_source(f, file), .use = from->use, .route = route };
    int error;

    if (!next.source) {
        psk_document *document =
            psk_open_child(&f->task.checker, file, from->use.document->format, &error);

        if (!document)
            return;
        next.source = add_document(f, PSK_SOURCE_EFFECT, document);
    }
    next.route.through = route.file;
    if (!path->shares_base) {
        next.use = psk_child_use(f->arena, &from->use, file);
        if (!from->use.document->format->paths_from_root || !from->use.base_known)
            next.route.anchor = route.file;
    }
    enqueue(f, next);
}

/* The folder from which a guess found `file` by `path`. Any name will do for a folder that the path
 * only climbs out of. */
static const char *guessed_base(psk_arena *arena, const char *base, const char *path,
                                const char *file)
{
    const char *rest = psk_normalize(arena, path);
    psk_text climbed = { .arena = arena };

    if (psk_equal(psk_normalize(arena, psk_join(arena, base, path)), file))
        return base;
    for (; psk_starts_with(rest, "../"); rest += strlen("../"))
        psk_put(&climbed, ANY_FOLDER);
    if (!psk_ends_with(file, psk_concat(arena, "/", rest, "")))
        return base;
    return psk_sprintf(arena, "%.*s%s", (int)(strlen(file) - strlen(rest) - 1), file,
                       psk_string(&climbed));
}

static const char *named_part(psk_arena *arena, const char *base)
{
    while (psk_ends_with(base, ANY_FOLDER))
        base = psk_folder_of(arena, base);
    return base;
}

/* Whether `use` has only a guess at where its paths start, which is made upward from its file. */
static bool has_guessed_base(const psk_use *use)
{
    const psk_format *format = use->document->format;

    return !use->base_known &&
           (format->paths_from_root || (format->layout && use->mod.root && !use->parent));
}

static void follow_path(finder *f, const reading *r, const psk_written_path *path)
{
    psk_checker *c = &f->task.checker;
    psk_use use = r->use;
    psk_route route = r->route;
    const char *text = psk_replace(f->arena, path->node->text, "\\", "/");
    const psk_layout *layout = psk_layout_of(psk_formats, &use.mod);

    if (!*text || path->node->broken || psk_depends_on_machine(c, &use, text))
        return;
    text += *text == '/' && layout->variable_size(text) > 0;
    use.base = route.base = path->base;

    size_t variable = layout->variable_size(text);
    psk_location location = path->kind == PSK_PATH_TO_EFFECT ? psk_locate_child(c, &use, text)
                                                             : psk_locate(c, &use, text);

    route.file = location.presence == PSK_MISSING ? NULL : entry_of(f, location.file);
    route.is_loaded = route.is_loaded && !path->is_off;
    route.variable_folder = route.found_below = NULL;
    if (path->overridden)
        route.anchor = entry_of(f, path->overridden);
    else if (!psk_equal(path->base, r->use.base))
        route.anchor = NULL;
    if (route.file && variable > 0)
        route.variable_folder =
            psk_locate(c, &use, psk_sprintf(f->arena, "%.*s.", (int)variable, text)).file;
    else if (route.file && !use.base_known)
        route.base = guessed_base(f->arena, use.base, text, location.file);
    if (has_guessed_base(&use) && !path->overridden)
        route.found_below = named_part(f->arena, route.base);

    psk_mention mention = mention_at(path->node, path->kind);

    mention.shares_base = path->shares_base;
    mention.is_off = path->is_off;
    add_route(f, r->source, mention, route);

    if (path->kind == PSK_PATH_TO_EFFECT && psk_can_open(&location))
        follow_effect(f, r, path, route, location.file);
}

static void follow_queue(finder *f)
{
    for (size_t i = 0; i < f->queue.count; i++) {
        const reading *r = f->queue.items[i];
        psk_written_paths paths = psk_list_paths(&f->task.checker, &r->use);

        PSK_EACH (path, paths)
            follow_path(f, r, path);
    }
    f->queue.count = 0;
}

static void start_task(finder *f, const psk_input *input)
{
    f->task = (psk_input_task){ .project = f->all->project, .input = input };
    psk_start_task(&f->task, &f->worker);
    f->task.checker.host.admit = NULL;
    f->task.checker.out.muted = true;
    f->task.checker.skip_assets = false;
}

/* Reads a file by itself, and follows all that it leads to. */
static void follow_file(finder *f, psk_source_kind kind, psk_content content,
                        const psk_format *format)
{
    const psk_input *input = f->task.input;
    psk_checker *c = &f->task.checker;
    reading r = { .source = known_source(f, input->path) };
    psk_mod mod = input->group->mod;

    if (!r.source)
        r.source = add_document(f, kind, psk_read_document(c, input->path, content, format));
    if (!r.source->document)
        return;
    r.use = psk_own_use(&f->task, r.source->document, &mod);
    r.route.through = entry_of(f, input->path);
    r.route.anchor = format->paths_from_root && r.use.base_known ? NULL : r.route.through;
    r.route.is_loaded = kind == PSK_SOURCE_OWNER || !format->layout || !mod.root;
    if (kind == PSK_SOURCE_OWNER) {
        r.route.user = r.route.through;
        r.use.base_known = true;
    }
    enqueue(f, r);
    follow_queue(f);
}

static psk_identity identify(finder *f, psk_content *content)
{
    const psk_input *input = f->task.input;

    if (psk_fetch_content(&f->task.checker, input->path, content) != 0)
        return (psk_identity){ 0 };
    return psk_identify_input(f->arena, f->all->project->options->from, input->path, content,
                              input->named);
}

/* In a mod, any file in its engine's syntax may name an image or an effect. */
static void follow_owner(finder *f, const psk_input *input)
{
    const psk_format *format = psk_source_format_of_path(input->path);
    psk_content content = { 0 };

    if (!format || !format->layout || input->reached)
        return;
    start_task(f, input);

    psk_identity identity = identify(f, &content);

    if (content.bytes && (identity.role == PSK_REFERRING_FILE ||
                          (identity.role == PSK_OTHER_FILE && input->group->mod.root)))
        follow_file(f, PSK_SOURCE_OWNER, content, format);
}

static void follow_lone_effect(finder *f, const psk_input *input)
{
    psk_content content;

    if ((!input->format && !psk_source_format_of_path(input->path)) ||
        psk_map_get(&f->reached, entry_of(f, input->path)))
        return;
    start_task(f, input);

    psk_identity identity = identify(f, &content);

    if (identity.role == PSK_EFFECT_FILE)
        follow_file(f, PSK_SOURCE_EFFECT, content, identity.format);
}

/* Models and manifests, whose paths start from their own folders. */

static psk_route own_route(finder *f, const char *path)
{
    const char *entry = entry_of(f, path);

    return (psk_route){
        .through = entry, .base = psk_folder_of(f->arena, path), .anchor = entry, .is_loaded = true
    };
}

static void add_model_texture(finder *f, psk_source *source, const char *path, const char *name,
                              size_t offset)
{
    const char *file = psk_find_g3d_texture(f->scratch, &f->all->project->fs, path, name);
    psk_route route = own_route(f, path);

    route.file = file ? entry_of(f, file) : NULL;
    add_route(f, source,
              (psk_mention){ .span = psk_span_of(offset, offset + PSK_G3D_NAME_SIZE),
                             .text = psk_strdup(f->arena, name),
                             .kind = PSK_PATH_TO_TEXTURE },
              route);
}

static void read_model(finder *f, const char *path)
{
    const psk_fs *fs = &f->all->project->fs;
    psk_source *source = known_source(f, path);
    bool is_g3d = psk_ends_with_any_case(path, ".g3d");
    psk_g3d model = { 0 };
    psk_strings names = { 0 };

    if (!source)
        source = add_source(f, (psk_source){ .path = psk_real_file(f->all, path),
                                             .kind = PSK_SOURCE_MODEL,
                                             .is_fixed = !is_g3d });
    if (is_g3d)
        source->is_broken = psk_read_g3d(f->scratch, fs, path, &model) != NULL;
    else
        names = psk_list_model_textures(f->scratch, fs, path);
    PSK_EACH (texture, model.textures)
        add_model_texture(f, source, path, texture->name, texture->at);
    for (size_t i = 0; i < names.count; i++)
        add_model_texture(f, source, path, names.items[i], i);
    psk_arena_reset(f->scratch);
}

static void add_listed_files(finder *f, psk_source *source, const psk_node *node, psk_route route)
{
    if (node->kind == PSK_NODE_STRING && psk_equal(node->name, "file")) {
        psk_location location = psk_look_in(&f->task.checker, route.base, node->text);

        route.file = psk_is_there(&location) ? entry_of(f, location.file) : NULL;
        add_route(f, source, mention_at(node, PSK_PATH_TO_EFFECT), route);
    }
    PSK_EACH_CHILD (child, node)
        add_listed_files(f, source, child, route);
}

static void read_manifest(finder *f, const psk_input *input)
{
    static const psk_format plain_json = { .name = "json", .syntax = PSK_SYNTAX_JSON };
    psk_checker *c = &f->task.checker;
    psk_content content;

    start_task(f, input);
    if (known_source(f, input->path) || psk_fetch_content(c, input->path, &content) != 0)
        return;

    psk_document *document = psk_blank_document(c, input->path, content);

    document->format = &plain_json;
    psk_read_json(&c->out, document);
    if (document->root)
        add_listed_files(f, add_document(f, PSK_SOURCE_MANIFEST, document), document->root,
                         own_route(f, input->path));
}

bool psk_is_model_name(const char *path)
{
    return psk_ends_with_any_case(path, ".g3d") || psk_ends_with_any_case(path, ".glb");
}

psk_mentions *psk_find_mentions(psk_arena *arena, const psk_batch *batch, psk_mention_search search)
{
    finder f = { .all = PSK_NEW(arena, psk_mentions),
                 .arena = arena,
                 .scratch = psk_subarena(arena),
                 .worker = { .kept = arena, .scratch = arena } };
    psk_all_files files = psk_list_all_files(arena, batch, search.more_folders);

    *f.all = (psk_mentions){ .arena = arena, .project = batch->project, .real_files = files.real };
    PSK_EACH (file, files.inputs)
        follow_owner(&f, *file);
    PSK_EACH (file, files.inputs) {
        const char *path = (*file)->path;

        PSK_PUSH(arena, f.all->files, path);
        if (psk_equal(psk_name_of(path), PSK_MANIFEST_NAME))
            read_manifest(&f, *file);
        else if (!psk_is_model_name(path))
            follow_lone_effect(&f, *file);
        else if (search.reads_models)
            read_model(&f, path);
    }
    psk_arena_free(f.scratch);
    return f.all;
}

psk_mention_list psk_mentions_of(const psk_mentions *all, const char *file)
{
    const psk_mention_list *list = psk_map_get(&all->by_target, file);

    return list ? *list : (psk_mention_list){ 0 };
}

const char *psk_widest_folder(psk_project *project, const char *folder)
{
    const char *widest = psk_home_of(project, folder);

    for (const char *above = widest; !psk_is_root(above);) {
        above = psk_folder_of(project->arena, above);
        if (psk_map_get(&project->fs.allowed, above))
            widest = above;
    }
    return widest;
}
