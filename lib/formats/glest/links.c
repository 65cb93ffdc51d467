/* Follows a faction that is a link to the faction of its name in another techtree. The units are
 * that techtree's, but their variables stand for folders of the one that links. */
#include "formats/glest/glest.h"

#include "formats/glest/referrers.h"
#include "fs/boundary.h"
#include "fs/path.h"
#include "shared/lookup.h"
#include "shared/paths.h"

enum { MOST_LINKS = 16 };

static psk_document *open_file(psk_checker *c, const char *path)
{
    psk_content content;
    int error = psk_fetch_content(c, path, &content);

    if (error && error != PSK_OUTSIDE && !c->out.muted)
        PSK_PUSH(c->arena, c->failures, (psk_failure){ path, error });
    return error ? NULL : psk_read_document(c, path, content, &psk_glest);
}

static void follow_units(psk_checker *c, const psk_use *link, const char *techtree)
{
    const char *faction =
        psk_sprintf(c->arena, "%s/factions/%s", techtree, psk_name_of(link->base));
    psk_mod mod = { .layout = &glest_layout, .shape = GLEST_FACTION, .root = faction };
    psk_strings units = glest_layout.list_referrers(c->arena, &c->host.fs, &mod);
    psk_use use = *link;

    use.mod.root = techtree;
    use.mod.linked_from = link->mod.root;
    /* If that techtree is checked too, it reports the faults that do not depend on the link. */
    c->out.muted = c->host.is_asked_for && c->host.is_asked_for(c->host.context, faction);
    PSK_EACH (path, units) {
        use.base = psk_folder_of(c->arena, *path);
        use.document = open_file(c, *path);
        if (use.document && use.document->root)
            glest_follow_references(c, &use);
    }
    c->out.muted = false;
}

/* The attribute that names the techtree, or NULL once what is wrong has been reported. */
static const psk_node *techtree_name(psk_checker *c, const psk_node *root)
{
    const psk_node *name = glest_attribute(glest_element(root, "techtree"), "name");

    if (!name || !*name->text) {
        psk_help(psk_report(&c->out, PSK_RULE_MISSING_FIELD, psk_at_name(root),
                            "<link> names no techtree" GLEST_REFUSED),
                 "add <techtree name=\"...\"/>");
        return NULL;
    }
    if (name->text[strspn(name->text, GLEST_PATH_CHARACTERS)]) {
        psk_help(psk_report(&c->out, PSK_RULE_INVALID_PATH, psk_at_value(name),
                            "a techtree's name may hold only a-z 0-9 . _ -" GLEST_REFUSED),
                 "rename the techtree, and write %.200s", glest_legal_path(c->arena, name->text));
        return NULL;
    }
    return name->broken ? NULL : name;
}

/* The faction's own file in that techtree, or NULL. */
static const psk_document *open_faction(psk_checker *c, const psk_node *name, const char *techtree,
                                        const char *faction)
{
    const char *techtrees = psk_folder_of(c->arena, techtree);
    const char *factions = psk_join(c->arena, psk_name_of(techtree), "factions");
    const char *relative = psk_sprintf(c->arena, "%s/%s/%s.xml", factions, faction, faction);
    psk_location location = psk_look_in(c, techtrees, relative);
    const char *path = location.file;
    psk_content content;

    if (location.presence == PSK_OTHER_CASE) {
        psk_help(psk_report(&c->out, PSK_RULE_WRONG_CASE, psk_at_value(name),
                            "the linked faction is really %.200s, so this works only on Windows",
                            location.spelling),
                 "rename it on disk to %.200s", relative);
        return NULL;
    }
    if (psk_entry_at(c, techtrees, factions).type != PSK_ENTRY_FOLDER) {
        psk_report(&c->out, PSK_RULE_UNCHECKED_PATH, psk_at_value(name),
                   "the techtree %.200s is not beside this one, so the faction is not checked",
                   name->text);
        return NULL;
    }
    if (!psk_may_read(&c->host.fs, path)) {
        psk_report_outside(c, psk_at_value(name),
                           psk_sprintf(c->arena, "the techtree %.200s", name->text), path);
        return NULL;
    }
    if (location.presence == PSK_MISSING || psk_fetch_content(c, path, &content) != 0) {
        psk_help(psk_report(&c->out, PSK_RULE_MISSING_FILE, psk_at_value(name),
                            "the techtree %.200s has no faction %.200s" GLEST_REFUSED, name->text,
                            faction),
                 "a link has the name of the faction that it stands for");
        return NULL;
    }
    if (glest_referrer_of(path, content.bytes) != GLEST_LINK_FILE)
        return psk_blank_document(c, path, content);
    return psk_read_document(c, path, content, &psk_glest);
}

static void follow_chain(psk_checker *c, const psk_use *link)
{
    const char *techtrees = psk_folder_of(c->arena, link->mod.root);
    const psk_node *root = link->document->root;

    for (size_t count = 0; count < MOST_LINKS; count++) {
        const psk_node *name = techtree_name(c, root);

        if (!name)
            return;

        const char *techtree = psk_normalize(c->arena, psk_join(c->arena, techtrees, name->text));
        const psk_document *faction = open_faction(c, name, techtree, psk_name_of(link->base));

        if (!faction)
            return;
        root = faction->root;
        if (!root) {
            follow_units(c, link, techtree);
            return;
        }
    }
    psk_help(psk_report(&c->out, PSK_RULE_INCLUDE_CYCLE, psk_at_name(link->document->root),
                        "after %d links there is still no faction, so they must go in a circle",
                        MOST_LINKS),
             "name the techtree that holds the faction's units");
}

void glest_follow_link(const glest_context *x)
{
    psk_checker *c = x->checker;

    if (c->out.muted || c->references)
        return;
    if (glest_engine_of(x)->follows_links)
        follow_chain(c, x->use);
    else
        psk_help(psk_report(&c->out, PSK_RULE_MISSING_FIELD, psk_at_name(x->use->document->root),
                            "%s has no linked factions, so it refuses the file",
                            psk_engine_titles[x->engine]),
                 "copy the faction into this techtree");
}
