/* The rule unknown-mesh. An effect looks for its mesh in the model that its unit is showing. */

#include "assets/g3d.h"
#include "base/spelling.h"
#include "formats/glest/glest.h"
#include "shared/locate.h"

enum { MOST_LISTED = 12 };

typedef struct {
    const glest_context *x;
    const char *wanted;
    bool is_found, is_unsure;
    const char *model; /* the path of the last that was read */
    psk_map seen;
    psk_strings names;
} search;

static void search_model(search *s, const char *path)
{
    psk_checker *c = s->x->checker;
    psk_location location = psk_locate(c, s->x->use, path);
    psk_arena *scratch = psk_subarena(c->arena);
    psk_g3d model = { 0 };

    if (!psk_can_open(&location) || psk_read_g3d(scratch, &c->host.fs, location.file, &model))
        s->is_unsure = true;
    s->model = path;
    PSK_EACH (part, model.parts) {
        const char *name = psk_strdup(c->arena, part->name ? part->name : "");

        s->is_found = s->is_found || psk_equal(name, s->wanted);
        if (*name && s->names.count < MOST_LISTED && psk_map_add(c->arena, &s->seen, name))
            PSK_PUSH(c->arena, s->names, name);
    }
    psk_arena_free(scratch);
}

static void search_below(search *s, const psk_node *element)
{
    PSK_EACH_CHILD (node, element) {
        if (s->is_found || node->kind != PSK_NODE_ELEMENT)
            continue;
        if (psk_equal(node->name, "animation"))
            search_model(s, glest_text(node, "path"));
        else if (psk_is_one_of(node->name, "skills skill"))
            search_below(s, node);
    }
}

/* The skill that the reference is in, or else the unit. NULL if it plays on other units. */
static const psk_node *owner_of(const psk_node *reference)
{
    const psk_node *node = reference;

    if (psk_equal(reference->name, "affected-particle-file"))
        return NULL;
    while (node->parent && !psk_is_one_of(node->name, "skill unit"))
        node = node->parent;
    return node;
}

void glest_check_mesh_name(const glest_context *x, const psk_node *element)
{
    psk_checker *c = x->checker;
    const psk_node *value = glest_attribute(element, "value");
    const psk_node *owner =
        x->use->overrides && !x->use->parent ? owner_of(x->use->overrides) : NULL;

    if (!value || !*value->text || !owner || c->skip_assets || c->out.least > PSK_WARNING)
        return;

    search s = { .x = x, .wanted = value->text };

    search_below(&s, owner);
    if (s.is_found || s.is_unsure || !s.model)
        return;
    PSK_PUSH(c->arena, s.names, NULL);

    psk_diagnostic *finding =
        psk_report(&c->out, PSK_RULE_UNKNOWN_MESH, psk_at_value(value),
                   "the model %.200s has no mesh called %.64s, so the effect follows none", s.model,
                   value->text);

    psk_did_you_mean(finding, psk_closest(value->text, s.names.items));
    if (s.names.count > 1)
        psk_help(finding, "write %s", psk_list_words(c->arena, s.names.items));
    else
        psk_help(finding, "its meshes have no names; export it again with names");
}
