/* The grammar of imports, types and their members. */
#include "formats/empeld/grammar.h"

#define MEMBER_WORDS "get set internal public protected event ref yield"

static void walk_dotted_name(boo_walk *w, boo_role role)
{
    if (!boo_skip(w, "self transient"))
        boo_walk_name(w, role);
    while (boo_skip(w, "."))
        if (!boo_skip(w, "self " MEMBER_WORDS))
            boo_walk_name(w, role);
}

void boo_walk_attributes(boo_walk *w)
{
    while (boo_skip(w, "[")) {
        if (boo_sees(w, 0, "assembly module") && boo_sees(w, 1, ":"))
            w->at += 2;
        while (!boo_sees_end(w) && !boo_sees(w, 0, "]")) {
            walk_dotted_name(w, BOO_NO_ROLE);
            if (boo_skip(w, "(")) {
                boo_token *argument = w->at;

                /* An attribute may make a member of a name, as [Property(Hue)] does. */
                boo_walk_arguments(w);
                for (; argument < w->at; argument++)
                    argument->role = argument->role ? BOO_MEMBER_NAME : BOO_NO_ROLE;
            }
            if (!boo_skip(w, ","))
                break;
        }
        boo_need(w, "]", BOO_WANTS_COMMA);
    }
}

static void walk_imported_names(boo_walk *w)
{
    do
        walk_dotted_name(w, BOO_MEMBER_NAME);
    while (boo_skip(w, ", as"));
}

static void walk_import(boo_walk *w)
{
    bool names_follow = boo_token_is(w->at - 1, "from");

    walk_dotted_name(w, BOO_MEMBER_NAME);
    if (names_follow)
        boo_need(w, "import", "import");
    if (boo_skip(w, "(")) {
        if (!boo_sees(w, 0, ")"))
            walk_imported_names(w);
        boo_need(w, ")", BOO_WANTS_COMMA);
    } else if (names_follow && !boo_skip(w, "*")) {
        walk_imported_names(w);
    }
    if (boo_skip(w, "from")) {
        if (!boo_sees_end(w) && w->at->kind == BOO_QUOTED)
            w->at++;
        else
            walk_dotted_name(w, BOO_NO_ROLE);
    }
    if (boo_skip(w, "as"))
        boo_walk_name(w, BOO_MEMBER_NAME);
}

/* Base types, or what a type parameter must be. */
static void skip_bases(boo_walk *w)
{
    if (!boo_skip(w, "(") || boo_skip(w, ")"))
        return;
    do
        if (!boo_skip(w, "class struct constructor"))
            boo_walk_type(w);
    while (boo_skip(w, ","));
    boo_need(w, ")", BOO_WANTS_COMMA);
}

static void skip_type_parameters(boo_walk *w)
{
    bool has_brackets = boo_skip(w, "[");

    if (!boo_skip(w, "of") && !has_brackets)
        return;
    do {
        boo_walk_name(w, BOO_MEMBER_NAME);
        if (has_brackets)
            skip_bases(w);
    } while (has_brackets && boo_skip(w, ","));
    if (has_brackets)
        boo_need(w, "]", BOO_WANTS_COMMA);
}

/* Unlike an `if`, a type or a method has nothing after its colon. */
static void walk_opening(boo_walk *w, boo_block block)
{
    boo_need(w, ":", BOO_WANTS_COLON);
    if (!boo_sees_end(w))
        boo_want(w, BOO_WANTS_BLOCK);
    w->opens = block;
}

static void walk_signature(boo_walk *w)
{
    if (!boo_skip(w, "constructor destructor " MEMBER_WORDS))
        walk_dotted_name(w, BOO_MEMBER_NAME);
    skip_type_parameters(w);
    boo_need(w, "(", "an opening bracket");
    boo_walk_parameters(w);
    boo_need(w, ")", BOO_WANTS_COMMA);
    boo_walk_attributes(w);
    if (boo_skip(w, "as"))
        boo_walk_type(w);
}

static void walk_type_header(boo_walk *w, boo_block block)
{
    boo_walk_name(w, BOO_MEMBER_NAME);
    skip_type_parameters(w);
    skip_bases(w);
    walk_opening(w, block);
}

static void walk_field_or_property(boo_walk *w)
{
    /* Only a property, such as `IList.Count as int:`, may have a dot in its name. */
    if (boo_sees(w, 1, ".") && !boo_token_is(w->end - 1, ":"))
        boo_want(w, BOO_WANTS_MEMBER);
    walk_dotted_name(w, BOO_MEMBER_NAME);
    if (boo_skip(w, "( [")) {
        boo_walk_parameters(w);
        boo_need(w, ") ]", BOO_WANTS_COMMA);
    }
    if (boo_skip(w, "as"))
        boo_walk_type(w);
    if (boo_skip(w, "="))
        boo_walk_value_or_block(w);
    else if (boo_sees(w, 0, ":"))
        walk_opening(w, BOO_IN_MACRO);
}

static bool sees_member_macro(const boo_walk *w)
{
    bool may_be_property = boo_sees(w, 1, "( [") && boo_token_is(w->end - 1, ":");

    return boo_sees_macro(w) ||
           (boo_sees_name(w, 0) && boo_sees(w, 1, "( [ -") && !may_be_property);
}

static void walk_member(boo_walk *w, boo_block block)
{
    if (boo_skip(w, "def")) {
        walk_signature(w);
        if (block != BOO_IN_INTERFACE || boo_sees(w, 0, ":"))
            walk_opening(w, BOO_IN_CODE);
    } else if (boo_skip(w, "callable")) {
        walk_signature(w);
    } else if (boo_skip(w, "class struct enum")) {
        walk_type_header(w, BOO_IN_CLASS);
    } else if (boo_skip(w, "interface")) {
        walk_type_header(w, BOO_IN_INTERFACE);
    } else if (boo_skip(w, "get set")) {
        if (boo_sees(w, 0, ":"))
            boo_walk_body(w, BOO_IN_CODE);
    } else if (sees_member_macro(w)) {
        boo_walk_code(w);
    } else if (boo_sees_name(w, 0) || boo_sees(w, 0, "self $") || boo_skip(w, "event")) {
        walk_field_or_property(w);
    } else {
        boo_want(w, BOO_WANTS_MEMBER);
    }
}

/* Whether the line's brackets are attributes, and no list. */
static bool sees_attributes(const boo_walk *w)
{
    boo_walk trial = *w;

    boo_walk_attributes(&trial);
    return trial.at > w->at && !trial.wanted &&
           (boo_sees_end(&trial) || trial.at->kind == BOO_WORD) &&
           !boo_sees(&trial, 0, "if unless while in is isa as and or not for");
}

static bool sees_declaration(const boo_walk *w)
{
    return boo_sees(w, 0, BOO_MODIFIERS " class struct interface enum callable event get set") ||
           (boo_sees(w, 0, "def") && !boo_sees(w, 1, "( :")) || sees_attributes(w);
}

static void walk_declarations(boo_walk *w, boo_block block)
{
    do {
        boo_walk_attributes(w);
        if (boo_sees_end(w) || boo_sees(w, 0, ";") || boo_skip(w, "pass"))
            continue;
        while (boo_skip(w, BOO_MODIFIERS))
            continue;
        walk_member(w, block);
    } while (boo_skip(w, ";"));
}

/* Among statements, a def may lack its brackets, or have its body on the same line. */
static bool skip_nested_function(boo_walk *w)
{
    boo_walk trial = *w;

    if (!boo_sees(w, 0, "def") || (boo_sees(w, 2, "(") && boo_token_is(w->end - 1, ":")))
        return false;
    boo_walk_code(&trial);
    if (trial.wanted || !boo_sees_end(&trial))
        return false;
    *w = trial;
    return true;
}

void boo_walk_line(boo_walk *w, boo_block block)
{
    bool takes_both = block == BOO_IN_MODULE || block == BOO_IN_MACRO;

    if (block == BOO_IN_MODULE && boo_sees(w, 0, "import from namespace")) {
        while (boo_skip(w, "import from namespace")) {
            walk_import(w);
            boo_skip(w, ";");
        }
        if (!boo_sees_end(w) && boo_token_is(w->at - 1, ";"))
            boo_walk_line(w, BOO_IN_MACRO);
    } else if (block == BOO_IN_CODE || (takes_both && !sees_declaration(w))) {
        boo_walk_code(w);
    } else if (block != BOO_IN_MACRO || !skip_nested_function(w)) {
        walk_declarations(w, block);
    }
    if (!boo_sees_end(w))
        boo_want(w, BOO_WANTS_END);
}
