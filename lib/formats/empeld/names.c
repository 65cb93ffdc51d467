/* Finds names that nothing defines. Empeld may import more than we know, so these are warnings. */
#include "formats/empeld/empeld.h"

#include "base/spelling.h"

enum { MOST_GUESSES = 2000 }; /* of the script's own names, for one unknown name */

/* clang-format off */
static const char *const known[] = {
    /* Empeld */
    "Particle", "ParticleBlendMode", "Rgba", "SoundDescriptor", "Vector2", "Vector3d",
    /* Boo */
    "true", "false", "null", "self", "bool", "byte", "sbyte", "short", "ushort", "int", "uint", "long",
    "ulong", "single", "double", "decimal", "string", "object", "void", "duck", "date", "timespan",
    "regex", "array", "matrix", "cat", "enumerate", "gets", "iterator", "join", "len", "map", "print",
    "prompt", "range", "reversed", "shell", "shellp", "zip", "sizeof", "Boo", "List", "Hash",
    "ICallable", "Builtins", "ToString", "GetType", "GetHashCode", "Equals", "MemberwiseClone",
    /* System */
    "System", "Math", "Random", "Action", "Func", "Array", "BitConverter", "Boolean", "Byte", "Char",
    "Console", "Convert", "DateTime", "Decimal", "Double", "Enum", "Environment", "EventArgs",
    "EventHandler", "GC", "Guid", "IComparable", "IDisposable", "Int16", "Int32", "Int64",
    "MidpointRounding", "Nullable", "Object", "Single", "String", "TimeSpan", "Tuple", "Type",
    "UInt16", "UInt32", "UInt64", NULL,
};

static const char *const macros[] = {
    "var", "print", "assert", "debug", "lock", "using", "checked", "unchecked", "macro", "match",
    "case", "otherwise", "ifdef", "property", "preserving", "yieldAll", "initialization", "unsafe",
    "rawArrayIndexing", "normalArrayIndexing", "elif", NULL,
};

/* What other languages call things. */
static const struct {
    const char *names, *meant;
    psk_safety safety;
} translations[] = {
    { "True TRUE", "true", PSK_SAFE_FIX },
    { "False FALSE", "false", PSK_SAFE_FIX },
    { "None nil NULL", "null", PSK_SAFE_FIX },
    { "this", "self", PSK_SAFE_FIX },
    { "float", "single", PSK_SAFE_FIX },
    { "boolean", "bool", PSK_SAFE_FIX },
    { "str", "string", PSK_SAFE_FIX },
    { "elseif elsif", "elif", PSK_SAFE_FIX },
    { "catch", "except", PSK_UNSAFE_FIX },
    { "finally", "ensure", PSK_UNSAFE_FIX },
    { "throw", "raise", PSK_UNSAFE_FIX },
    { "function func", "def", PSK_UNSAFE_FIX },
    { "foreach", "for", PSK_UNSAFE_FIX },
    { "let const", "var", PSK_UNSAFE_FIX },
    { "number", "double", PSK_UNSAFE_FIX },
    { "Mathf MathF", "Math", PSK_UNSAFE_FIX },
    { "Vector3 Vector3f Vec3 vec3 Vector", "Vector3d", PSK_UNSAFE_FIX },
    { "Color Colour Color4 Rgb rgb RGB", "Rgba", PSK_UNSAFE_FIX },
    { "BlendMode", "ParticleBlendMode", PSK_UNSAFE_FIX },
};
/* clang-format on */

typedef struct {
    psk_checker *checker;
    psk_document *document;
    const boo_script *script;
    psk_map members;
    psk_strings member_names;
    const boo_token *scope_start, *scope_end;
    psk_map locals;
    bool has_imports; /* of namespaces whose names we do not know */
} name_check;

static bool defines_local(const boo_token *token)
{
    return token->role == BOO_DECLARED || token->role == BOO_ASSIGNED;
}

static void note_members(name_check *n)
{
    const boo_token *before = NULL;

    PSK_EACH (token, n->script->source.tokens) {
        bool defines = token->role == BOO_MEMBER_NAME || token->is_in_mistake ||
                       (before && psk_equal(before->text, "macro"));

        if (defines && token->kind == BOO_WORD &&
            psk_map_add(n->checker->arena, &n->members, token->text))
            PSK_PUSH(n->checker->arena, n->member_names, token->text);
        if (before && before->is_keyword && psk_is_one_of(before->text, "import from"))
            n->has_imports = n->has_imports || !psk_equal(token->text, "System") ||
                             n->document->content.bytes[token->span.end] == '.';
        before = token;
    }
}

static const char *closest_name(const name_check *n, const char *typed)
{
    psk_speller speller = { .typed = typed };
    size_t guesses = 0;

    for (const boo_token *t = n->scope_start; t < n->scope_end && guesses++ < MOST_GUESSES; t++)
        if (defines_local(t))
            psk_spell(&speller, t->text);
    for (size_t i = 0; i < n->member_names.count && i < MOST_GUESSES; i++)
        psk_spell(&speller, n->member_names.items[i]);
    for (const char *const *name = known; *name; name++)
        psk_spell(&speller, *name);
    return speller.best;
}

static const char *particle_name(const name_check *n)
{
    for (const boo_token *t = n->scope_start; t + 2 < n->scope_end && t < n->scope_start + 9; t++)
        if (t->role == BOO_DECLARED && psk_equal(t[2].text, "Particle"))
            return t->text;
    return NULL;
}

/* The same name, as a member of something else. */
static const char *qualified(const name_check *n, const char *name)
{
    psk_arena *arena = n->checker->arena;
    const char *particle = particle_name(n);

    if (psk_index_of(empeld_blend_field->choices, name) >= 0)
        return psk_sprintf(arena, "ParticleBlendMode.%s", name);
    if (particle && psk_field_named(empeld_particle_fields, name))
        return psk_sprintf(arena, "%s.%s", particle, name);
    for (const char *const *member = empeld_math_members; *member; member++)
        if (psk_equal(psk_lower(arena, *member), psk_lower(arena, name)) && name[1])
            return psk_sprintf(arena, "Math.%s", *member);
    return NULL;
}

static psk_diagnostic *report(const name_check *n, const boo_token *token)
{
    psk_diagnostic *finding =
        psk_report(&n->checker->out, PSK_RULE_UNKNOWN_NAME, (psk_place){ n->document, token->span },
                   token->role == BOO_USED_AS_MACRO ? "no statement of Boo's starts with %.60s"
                                                    : "%.60s is not defined",
                   token->text);

    psk_help(finding, "define or import it: the script does not compile unless Empeld supplies it");
    return finding;
}

static bool report_translation(const name_check *n, const boo_token *token)
{
    for (size_t i = 0; i < PSK_COUNT(translations); i++)
        if (psk_is_one_of(token->text, translations[i].names)) {
            psk_diagnostic *finding = report(n, token);

            psk_offer_text(finding, translations[i].safety, translations[i].meant);
            psk_help(finding, "did you mean %s?", translations[i].meant);
            return true;
        }
    return false;
}

static void check_macro(const name_check *n, const boo_token *token)
{
    const boo_token *next = token + 1; /* a macro has a value or a colon */

    if (boo_type_named(token->text) != BOO_MYSTERY && next->kind == BOO_WORD)
        psk_help(report(n, token), "write %.60s as %s", next->text,
                 psk_equal(token->text, "float") ? "single" : token->text);
    else if (psk_equal(token->text, "using") && token->scope == 0 && next->role == BOO_USED)
        psk_offer_text(report(n, token), PSK_UNSAFE_FIX, "import");
    else if (psk_field_named(psk_empeld.fields, token->text))
        psk_help(report(n, token), "write %s = and then its value", token->text);
    else if (psk_index_of(macros, token->text) < 0 && !psk_map_get(&n->members, token->text) &&
             !report_translation(n, token) && !n->has_imports)
        psk_did_you_mean(report(n, token), psk_closest(token->text, macros));
}

static void check_name(const name_check *n, const boo_token *token)
{
    const char *name = token->text;
    bool may_be_imported = n->has_imports && *name >= 'A' && *name <= 'Z';

    if (psk_map_get(&n->locals, name) || psk_map_get(&n->members, name) ||
        psk_index_of(known, name) >= 0 || psk_ends_with(name, "Exception") ||
        psk_starts_with(name, "__") || psk_equal(name, "value") || report_translation(n, token))
        return;

    const char *meant = qualified(n, name);

    if (meant && may_be_imported && psk_starts_with(meant, "Math."))
        return;
    if (!meant)
        meant = closest_name(n, name);
    if (psk_is_one_of(name, "random rand") && (!meant || psk_equal(meant, "Random")))
        psk_help(report(n, token), "add a field, dice = Random(), and write dice.NextDouble()");
    else if (meant || (!may_be_imported && !n->script->inherits))
        psk_did_you_mean(report(n, token), meant);
}

static void check_scope(name_check *n)
{
    n->locals = (psk_map){ 0 };
    for (const boo_token *token = n->scope_start; token < n->scope_end; token++)
        if (defines_local(token))
            psk_map_add(n->checker->arena, &n->locals, token->text);
    for (const boo_token *token = n->scope_start; token < n->scope_end; token++) {
        if (token->is_in_mistake || psk_is_full_of_warnings(n->document))
            continue;
        if (token->role == BOO_USED_AS_MACRO)
            check_macro(n, token);
        else if (token->role == BOO_USED || token->role == BOO_USED_AS_TYPE)
            check_name(n, token);
    }
}

void empeld_check_names(psk_checker *c, psk_document *document)
{
    name_check n = { c, document, document->syntax };
    const boo_token *tokens = n.script->source.tokens.items;
    size_t count = n.script->source.tokens.count;

    note_members(&n);
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && tokens[end].scope == tokens[start].scope)
            end++;
        n.scope_start = tokens + start;
        n.scope_end = tokens + end;
        check_scope(&n);
    }
}
