/* What the files of the Glest format share. */
#pragma once

#include "formats/glest/engines.h"
#include "formats/glest/mods.h"
#include "shared/state.h"

#define GLEST_TICKS 40.0 /* a second */
#define GLEST_DRIFT 0.1  /* a projectile's particles drift at up to this share of its speed */
#define GLEST_PATH_CHARACTERS "abcdefghijklmnopqrstuvwxyz0123456789._-/"
#define GLEST_ROOT_KEY "root"
#define GLEST_FIRST_TEXTURE "textures.1.texture"
#define GLEST_ORIGINATOR "originator-particle-file"
#define GLEST_AFFECTED "affected-particle-file"
#define GLEST_REFUSED ", so the engine refuses the file"
#define GLEST_SKIPPED "the engine skips this element, since it starts with <!"
#define GLEST_PART_FROM_COMMENT "put a space or a line break after -->"

enum {
    GLEST_MOST_TEXTURES = 4,
    GLEST_GAE_POOL = 400,
    GLEST_UNIT_POOL = 200,
    GLEST_CHILD_POOL = 2000,
    GLEST_ATTACK_POOL = 1000,
};

extern const psk_format psk_glest;
/* What may stand in the elements of a unit, resource or tileset that refer to effects. */
extern const psk_fields glest_block_attributes, glest_reference_attributes;
extern const psk_field glest_switch;

typedef struct {
    psk_checker *checker;
    const psk_use *use;
    psk_engine engine;
    psk_kind kind;
} glest_context;

typedef struct {
    const psk_node *node; /* or NULL */
    bool excused;         /* its absence has been reported with its cause */
} glest_slot;

/* The elements that the engine reads from one element and its overrides, by row. */
typedef struct {
    psk_fields fields;
    glest_slot *slots; /* one for each row */
} glest_view;

/* fields.c */
bool glest_reads(const psk_field *field, psk_engine engine, psk_kind kind);
/* The first row with the node's name, or NULL. The node remembers it. */
const psk_field *glest_first_row(psk_fields fields, const psk_node *node);
/* Whether the next row has the same name. */
bool glest_has_variant(psk_fields fields, const psk_field *row);
/* Of the rows that share `row`'s name, the one for that engine and kind, or else the first. */
const psk_field *glest_variant(psk_fields fields, const psk_field *row, psk_engine engine,
                               psk_kind kind);
/* The row for an element or an attribute, or NULL. */
const psk_field *glest_row(psk_fields fields, const psk_node *node, psk_engine engine,
                           psk_kind kind);
/* The attribute that holds an element's own value, or NULL if it has none. */
const char *glest_key_of(const psk_field *field);
bool glest_is_switch(const psk_field *field);
const char *glest_root_name(psk_kind kind);
double glest_pool(psk_kind kind, bool is_child);

/* detect.c */
psk_claim glest_sniff(const char *bytes, bool named, bool has_extension);
psk_kind glest_kind_of(const psk_node *root);
/* PSK_BIT() of each engine that alone has something that the document uses. */
unsigned glest_evidence(psk_document *document);
glest_context glest_context_of(psk_checker *c, const psk_use *use);

/* read.c */
void glest_read(psk_reporter *r, psk_document *document);

/* scalars.c. The checks return the value as the engine reads it or as it was meant, or NULL. */
const char *glest_check_scalar(const glest_context *x, const psk_field *field, const char *name,
                               const psk_node *attribute);
/* The choice that the engine takes `text` for, or else `text`. */
const char *glest_choice_meant(const psk_field *field, psk_engine engine, const char *text);
/* False if the engine would refuse it. */
bool glest_parse_number(psk_type type, const char *text, double *value);

/* elements.c */
void glest_check_effect(const glest_context *x, glest_view *view);
/* Reports those that are unknown, repeated or missing, and leaves their values unchecked. */
void glest_check_attribute_names(const glest_context *x, psk_fields fields,
                                 const psk_node *element);
/* Checks the attribute that holds the element's own value, and returns that. */
const char *glest_check_key(const glest_context *x, const psk_field *field,
                            const psk_node *element);
/* NULL if the engine reads no such element. */
const psk_node *glest_found(const glest_view *view, const char *name);

/* strays.c */
void glest_report_swallowed(psk_reporter *r, const psk_node *element, bool fatal);

/* rules.c */
void glest_check(psk_checker *c, const psk_use *use);

/* assets.c */
/* Returns the file, or NULL. */
const char *glest_check_path(const glest_context *x, const psk_node *attribute, const char *what);
/* False if the engine refuses a texture of that name, whatever it holds. */
bool glest_check_texture_name(const glest_context *x, const psk_node *attribute);
void glest_check_texture(const glest_context *x, const psk_node *attribute);
void glest_check_model(const glest_context *x, const psk_node *attribute);

const char *glest_legal_path(psk_arena *arena, const char *path);

/* meshes.c. `element` is the effect's <meshName>, or NULL. */
void glest_check_mesh_name(const glest_context *x, const psk_node *element);

/* reference_attributes.c */
void glest_check_reference(const glest_context *x, const psk_node *reference, glest_place place);
void glest_check_block(const glest_context *x, const psk_node *block, glest_place place);
/* For an element whose value the engine does not read. */
void glest_report_idle_switch(const glest_context *x, const psk_node *element);

/* named_files.c */
void glest_list_paths(psk_checker *c, const psk_use *use);

/* links.c */
void glest_follow_link(const glest_context *x);

/* references.c */
void glest_follow_references(psk_checker *c, const psk_use *owner);
void glest_follow_children(const glest_context *x, const psk_node *block);

/* habits.c. Adds the parameters that make the effect play as its engine steps it. */
void glest_add_habits(psk_effect *effect);

/* interpret.c. Takes out the parameters that the effect's engine does not read for its kind. */
void glest_ignore_unread(psk_effect *effect);

/* The rest of psk_glest, each in the file of its name. */
void glest_find_context(psk_checker *c, const psk_use *use, size_t offset,
                        psk_cursor_context *cursor);
void glest_lift(psk_checker *c, const psk_use *use, psk_effects *effects);
void glest_list_slots(struct psk_slotting *s);
void glest_interpret(psk_effect *effect, const psk_effect *parent, psk_scale scale);

void glest_write(psk_text *out, const psk_effect *stated, psk_scale scale);

/* retarget.c */
psk_effect *glest_retarget(psk_conversion *conversion, const psk_effect *stated);
void glest_set_blend(psk_effect *effect, psk_blend blend);

/* restore.c */
void glest_set_extra(psk_effect *effect, const char *key, const char *text);
/* Fills the output with the values that play just as the source does. False if there are none. */
bool glest_restore(psk_stating *s);

/* state.c */
const psk_target *glest_choose(psk_conversion *conversion, const psk_effect *played);
void glest_state(psk_stating *s);
/* The texture, the model and the children. */
void glest_state_files(psk_stating *s);

static inline const glest_engine *glest_engine_of(const glest_context *x)
{
    return &glest_engines[x->engine];
}

static inline bool glest_engine_is_asked(const psk_checker *c)
{
    return psk_engine_in(&psk_glest, c->engines.asked) != PSK_AUTO;
}

static inline psk_engine glest_other_engine(psk_engine engine)
{
    return engine == PSK_GAE ? PSK_MEGAGLEST : PSK_GAE;
}

/* An element or an attribute, as opposed to text and what is switched off. */
static inline bool glest_is_markup(const psk_node *node)
{
    return node->kind == PSK_NODE_ELEMENT || node->kind == PSK_NODE_ATTRIBUTE;
}

static inline const psk_node *glest_attribute(const psk_node *element, const char *name)
{
    return psk_find_node(element, PSK_NODE_ATTRIBUTE, name);
}

static inline const psk_node *glest_element(const psk_node *parent, const char *name)
{
    return psk_find_node(parent, PSK_NODE_ELEMENT, name);
}

/* "" if there is no such attribute. */
static inline const char *glest_text(const psk_node *element, const char *name)
{
    const psk_node *attribute = glest_attribute(element, name);

    return attribute ? attribute->text : "";
}
