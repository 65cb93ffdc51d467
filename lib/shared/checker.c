#include "shared/checker.h"

#include "diag/limits.h"
#include "fs/path.h"
#include "shared/conflict.h"
#include "shared/encoding.h"
#include "shared/format.h"
#include "shared/suppress.h"

#include <errno.h>

psk_checker psk_checker_new(psk_arena *arena, psk_host host)
{
    return (psk_checker){
        .arena = arena, .out.arena = arena, .host = host, .scale = PSK_DEFAULT_SCALE
    };
}

psk_engine psk_engine_for(const psk_checker *c, const psk_format *format)
{
    psk_engine asked = psk_engine_in(format, c->engines.asked);

    return asked ? asked : psk_engine_in(format, c->engines.of_mod);
}

int psk_fetch_content(psk_checker *c, const char *path, psk_content *content)
{
    return psk_read_file(c->arena, &c->host.fs, path, PSK_MAX_FILE_SIZE, content);
}

psk_document *psk_blank_document(psk_checker *c, const char *path, psk_content content)
{
    psk_document *document = PSK_NEW(c->arena, psk_document);

    *document = (psk_document){
        .arena = c->arena, .path = path, .content = content, .shown_path = path, .in_scope = true
    };
    if (c->host.admit)
        c->host.admit(c->host.context, document);
    return document;
}

/* A file in scope is reported, with all that it uses, even if a muted file refers to it. */
static void enter(psk_reporter *out, const psk_document *document)
{
    out->muted = out->muted && !document->in_scope;
    out->dormant = document->is_named ? NULL : out->dormant;
    out->effect = document->path;
}

static void leave(psk_reporter *out, const psk_reporter *before)
{
    out->muted = before->muted;
    out->dormant = before->dormant;
    out->effect = before->effect;
}

psk_document *psk_read_document(psk_checker *c, const char *path, psk_content content,
                                const psk_format *format)
{
    psk_document *document = psk_blank_document(c, path, content);
    psk_reporter before = c->out;

    document->format = format;
    document->engine = psk_engine_for(c, format);
    document->parser = c->host.parser;
    document->has_suppressions = strstr(content.bytes, PSK_SUPPRESSION_MARK) != NULL;
    enter(&c->out, document);
    if (psk_is_readable_text(c, document) && !psk_check_for_conflict(c, document))
        format->read(&c->out, document);
    if (document->has_suppressions)
        psk_read_suppressions(&c->out, document);
    leave(&c->out, &before);
    return document;
}

psk_document *psk_open_child(psk_checker *c, const char *path, const psk_format *parents,
                             int *error)
{
    /* Its syntax is reported as it is read, so a reading that was muted cannot serve a later one.
     */
    const char *key = psk_sprintf(c->arena, "%d%d%s", c->out.muted, c->out.dormant != NULL, path);
    psk_document *document = psk_map_get(&c->documents, key);
    psk_content content;

    *error = document ? 0 : psk_fetch_content(c, path, &content);
    if (document || *error)
        return document;

    const psk_format *format =
        parents->is_neutral ? psk_identify(c->arena, c->host.formats, path, &content, true).format
                            : NULL;

    document = psk_read_document(c, path, content, format ? format : parents);
    psk_map_set(c->arena, &c->documents, key, document);
    return document;
}

static const psk_document *referrer_of(const psk_use *use)
{
    if (use->overrides)
        return use->overrides->document;
    return use->parent ? use->parent->document : NULL;
}

void psk_check_use(psk_checker *c, const psk_use *use)
{
    psk_document *document = use->document;
    psk_reporter before = c->out;

    if (!use->parent) {
        c->children_left = PSK_MAX_CHILDREN + 1;
        c->nodes_left = PSK_MAX_NODES;
    }
    enter(&c->out, document);
    PSK_PUSH(c->arena, c->visits,
             (psk_visit){ .document = document,
                          .referrer = referrer_of(use),
                          .use = *use,
                          .used_by = c->out.used_by,
                          .dormant = c->out.dormant,
                          .muted = c->out.muted,
                          .is_never_loaded = before.dormant != NULL });
    if (document->root)
        document->format->check(c, use);
    leave(&c->out, &before);
}

psk_use psk_child_use(psk_arena *arena, const psk_use *parent, const char *file)
{
    bool own_folder = !parent->document->format->paths_from_root;

    return (psk_use){
        .parent = parent,
        .kind = PSK_UNIT,
        .engine = parent->engine,
        .base = own_folder || !parent->base_known ? psk_folder_of(arena, file) : parent->base,
        .base_known = parent->base_known,
        .mod = parent->mod,
    };
}

static bool same_file(const psk_document *a, const psk_document *b)
{
    if (a->content.inode != 0 && a->content.inode == b->content.inode)
        return a->content.device == b->content.device;
    return psk_equal(a->path, b->path);
}

static bool within_limits(psk_checker *c, const psk_node *reference, const psk_use *use)
{
    size_t depth = 0;
    bool allowed = false;

    for (const psk_use *above = use->parent; above; above = above->parent, depth++) {
        if (same_file(above->document, use->document)) {
            psk_help(psk_report(&c->out, PSK_RULE_INCLUDE_CYCLE, psk_at_value(reference),
                                "%.80s includes itself%s, so it can never be loaded",
                                reference->text, depth > 0 ? " through its children" : ""),
                     "remove this reference");
            return false;
        }
    }
    if (depth > PSK_MAX_CHILD_DEPTH)
        psk_report_limit(&c->out, psk_at_value(reference), "the depth of child effects",
                         PSK_MAX_CHILD_DEPTH);
    else if (--c->children_left == 0)
        psk_report_limit(&c->out, psk_at_value(reference), "the total number of child effects",
                         PSK_MAX_CHILDREN);
    else if (use->document->node_count > c->nodes_left)
        psk_report_limit(&c->out, psk_at_value(reference),
                         "the number of values in all the child effects", PSK_MAX_NODES);
    else
        allowed = true;
    if (allowed)
        c->nodes_left -= use->document->node_count;
    else
        c->children_left = 0;
    return allowed;
}

/* False if the use is of another attack than `splash`. */
static bool link_to(psk_use *use, const char *file, const psk_use *splash)
{
    if (use->kind == PSK_PROJECTILE && use->attack == splash->attack)
        use->splash = (psk_splash_link){ file, splash->overrides->span.start };
    return use->parent || use->attack == splash->attack;
}

void psk_link_projectiles(psk_checker *c, const char *file, const psk_use *splash)
{
    size_t count = c->references ? c->references->count : c->visits.count;

    if (!splash->attack || splash->kind != PSK_SPLASH || c->out.dormant)
        return;

    while (count-- > 0) {
        psk_use *use =
            c->references ? &c->references->items[count].use : &c->visits.items[count].use;

        if (!link_to(use, file, splash))
            return;
    }
}

void psk_follow(psk_checker *c, const psk_node *reference, const char *file, psk_use use)
{
    const char *used_by = c->out.used_by;
    int error;

    psk_link_projectiles(c, file, &use);
    if (c->references && !c->out.dormant)
        PSK_PUSH(c->arena, *c->references, (psk_reference){ .file = file, .use = use });
    if (c->references || (use.parent && c->children_left == 0))
        return;
    c->out.used_by =
        psk_sprintf(c->arena, "%s:%zu", reference->document->shown_path, psk_line_of(reference));

    psk_engine_choice engines = c->engines;

    c->engines = (psk_engine_choice){ .of_mod = use.engine };
    use.document = psk_open_child(c, file, reference->document->format, &error);
    c->engines = engines;

    const char *this_use = c->out.used_by;

    c->out.used_by = used_by;
    if (error == EISDIR || error == PSK_NOT_REGULAR || error == ELOOP)
        psk_report(&c->out, PSK_RULE_INVALID_PATH, psk_at_value(reference),
                   "%.200s cannot be loaded as an effect: %s", reference->text,
                   psk_file_error(error));
    else if (error && !c->out.muted)
        PSK_PUSH(c->arena, c->failures, (psk_failure){ file, error });
    if (error || (use.parent && !within_limits(c, reference, &use)))
        return;
    c->out.used_by = this_use;
    use.engine = psk_engine_in(use.document->format, use.engine);
    psk_check_use(c, &use);
    c->out.used_by = used_by;
}
