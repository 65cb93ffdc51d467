/* Numbers, bools and words, read as the engine reads them. */
#include "formats/glest/glest.h"

#include "base/number.h"
#include "base/spelling.h"
#include "shared/values.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

bool glest_parse_number(psk_type type, const char *text, double *value)
{
    char *end;

    if (type != PSK_TYPE_INTEGER)
        return psk_parse_number(text, value);
    *value = (int)strtol(text, &end, 10);
    return *end == '\0';
}

static char *trimmed(psk_arena *arena, const char *text)
{
    text += strspn(text, PSK_SPACES);

    size_t size = strlen(text);

    while (size > 0 && psk_is_space(text[size - 1]))
        size--;
    return psk_strndup(arena, text, size);
}

/* 1,000 is a thousand in some countries and one in others, and so is 1.000. */
static bool may_be_thousands(const char *text, char separator)
{
    text += *text == '-' || *text == '+';

    size_t before = strspn(text, PSK_DIGITS);

    return before >= 1 && before <= 3 && *text != '0' && text[before] == separator &&
           strspn(text + before + 1, PSK_DIGITS) == 3;
}

static bool is_hexadecimal(const char *text)
{
    for (; *text; text++)
        if (text[0] == '0' && (text[1] == 'x' || text[1] == 'X'))
            return true;
    return false;
}

static const char *cause_of(psk_type type, const char *text, bool fixable)
{
    if (strchr(text, ','))
        return "has a comma";
    if (fixable && psk_is_space(text[strlen(text) - 1]))
        return "ends with a space";
    if (fixable && is_hexadecimal(text))
        return "is hexadecimal";
    if (fixable && psk_ends_with_any_case(text, "f"))
        return "ends with an f";
    return fixable && type == PSK_TYPE_INTEGER ? "must be a whole number, with no point or exponent"
                                               : "is not a number";
}

/* `text` as the engine would take it for this type, or NULL if it is no number. */
static const char *respelled(psk_arena *arena, psk_type type, const char *text, double *value)
{
    if (!*text || !psk_parse_number(text, value) || !(fabs(*value) < INT_MAX))
        return NULL;
    return type == PSK_TYPE_INTEGER ? psk_sprintf(arena, "%.0f", round(*value) + 0.0) : text;
}

/* Whether the field takes the value as it is. If not, the writer may have meant something else. */
static bool suits(const psk_field *field, double value)
{
    return psk_in_range(field, value) && (field->type != PSK_TYPE_INTEGER || value == round(value));
}

static void report_bad_number(const glest_context *x, const psk_field *field, const char *name,
                              const psk_node *attribute)
{
    psk_arena *arena = x->checker->arena;
    psk_type type = field->type;
    char *text = trimmed(arena, attribute->text);
    size_t size = strlen(text);
    const char *separator = type == PSK_TYPE_INTEGER && may_be_thousands(text, '.') ? "." : ",";
    bool is_grouped = may_be_thousands(text, *separator);
    double value;

    if (size > 1 && psk_ends_with_any_case(text, "f") && !is_hexadecimal(text))
        text[size - 1] = '\0';

    const char *decimal = psk_replace(arena, text, ",", ".");
    const char *fixed = respelled(
        arena, type, is_grouped ? psk_replace(arena, text, separator, "") : decimal, &value);
    psk_diagnostic *finding =
        psk_report(&x->checker->out, PSK_RULE_INVALID_NUMBER, psk_at_value(attribute),
                   "%s \"%.40s\" %s" GLEST_REFUSED, name, attribute->text,
                   cause_of(type, attribute->text, fixed != NULL));

    psk_help(finding, "write a number such as %s", type == PSK_TYPE_INTEGER ? "40" : "0.8");
    if (!fixed)
        return;

    bool is_cut_short = psk_ends_with_any_case(text, ",");
    bool is_guess = is_grouped || is_cut_short || is_hexadecimal(text) || !suits(field, value);
    const char *other = is_grouped ? respelled(arena, type, decimal, &value) : NULL;

    psk_offer_text(finding, is_guess ? PSK_UNSAFE_FIX : PSK_SAFE_FIX, fixed);
    if (other)
        psk_help(finding, "write %s or %s, whichever you mean", fixed, other);
}

static bool check_number(const glest_context *x, const psk_field *field, const char *name,
                         const psk_node *attribute)
{
    psk_reporter *out = &x->checker->out;
    const char *text = attribute->text;
    double value;

    if (!glest_parse_number(field->type, text, &value)) {
        report_bad_number(x, field, name, attribute);
        return false;
    }
    if (field->type == PSK_TYPE_NUMBER)
        value = (float)value;
    if (!psk_check_range(x->checker, field, name, attribute, value))
        return false;
    if (!*text)
        psk_help(psk_report(out, PSK_RULE_ODD_NUMBER, psk_at_value(attribute),
                            "%s is empty, which the engine reads as 0", name),
                 "write the number that you mean");
    else if (!isfinite(value))
        psk_help(psk_report(out, PSK_RULE_ODD_NUMBER, psk_at_value(attribute),
                            "%s is %.40s, which is %s, so nothing that depends on it can be drawn",
                            name, text, isnan(value) ? "not a number" : "infinite to the engine"),
                 "write an ordinary number");
    else if (field->type == PSK_TYPE_INTEGER && strlen(text) > 9 && value != strtod(text, NULL))
        psk_report(out, PSK_RULE_ODD_NUMBER, psk_at_value(attribute),
                   "%s is too large for the engine, which reads it as %.0f", name, value);
    else if (is_hexadecimal(text))
        psk_report_as(out, PSK_NOTE, PSK_RULE_ODD_NUMBER, psk_at_value(attribute),
                      "%s is hexadecimal, and is read as %g", name, value);
    return true;
}

static const char *bool_meant(const char *word, const char *const *bools)
{
    if (psk_is_one_of(word, "1 yes on"))
        return "true";
    return psk_is_one_of(word, "0 no off") ? "false" : psk_closest(word, bools);
}

static const char *check_bool(const glest_context *x, const char *name, const psk_node *attribute)
{
    static const char *const bools[] = { "true", "false", NULL };

    if (psk_index_of(bools, attribute->text) >= 0)
        return attribute->text;

    const char *word = psk_lower(x->checker->arena, trimmed(x->checker->arena, attribute->text));
    const char *meant = bool_meant(word, bools);
    psk_diagnostic *finding =
        psk_report(&x->checker->out, PSK_RULE_INVALID_VALUE, psk_at_value(attribute),
                   "%s is \"%.40s\" and not true or false" GLEST_REFUSED, name, attribute->text);

    psk_help(finding, "write true or false");
    if (meant)
        psk_offer_text(finding, psk_equal(meant, word) ? PSK_SAFE_FIX : PSK_UNSAFE_FIX, meant);
    return meant;
}

static bool is_spelt(const char *choice, const char *text, bool any_case)
{
    for (; *choice; choice++, text++)
        if (*text != *choice && !(*choice == '_' && *text == '-') &&
            !(any_case && psk_is_letter(*text) && (*text | 0x20) == *choice))
            return false;
    /* For a choice that may have capitals, the engine compares only up to the first space. */
    return !*text || (any_case && psk_is_space(*text));
}

const char *glest_choice_meant(const psk_field *field, psk_engine engine, const char *text)
{
    /* Only GAE reads a blend, whichever engine the file is checked for. */
    const glest_engine *reader = &glest_engines[field->flags & PSK_IS_BLEND ? PSK_GAE : engine];

    if (!reader->takes_hyphens)
        return text;

    bool any_case = psk_is_one_of(field->name, reader->any_case);

    for (const char *const *choice = field->choices; *choice; choice++)
        if (is_spelt(*choice, text, any_case))
            return *choice;
    return text;
}

static const char *check_choice(const glest_context *x, const psk_field *field, const char *name,
                                const psk_node *attribute)
{
    psk_checker *c = x->checker;
    const char *text = glest_choice_meant(field, x->engine, attribute->text);

    if (psk_index_of(field->choices, text) >= 0)
        return text;

    bool loads = (field->flags & PSK_FAILS_IN_PLAY) && !text[strspn(text, GLEST_PATH_CHARACTERS)];
    bool lenient = c->out.lenient;
    const char *consequence =
        loads ? ": the game loads the file, and stops when the effect plays" : GLEST_REFUSED;
    size_t count = c->out.findings.count;

    if (loads && x->engine == PSK_GAE && field->param == PSK_BLEND) {
        c->out.lenient = true;
        consequence = ", and GAE takes it for normal";
    } else if (glest_engine_of(x)->checks_choices_on_load) {
        consequence = GLEST_REFUSED;
    } else if (field->param == PSK_TRAJECTORY && psk_equal(text, "random")) {
        consequence = ", which only GAE has: MegaGlest loads the file, and stops when the "
                      "projectile is fired";
    }
    psk_check_choice(c, field, name, attribute, field->flags & PSK_IS_BLEND ? "" : consequence);
    c->out.lenient = lenient;

    const char *word = psk_lower(c->arena, trimmed(c->arena, text));
    bool meant = psk_index_of(field->choices, word) >= 0;

    if (meant && c->out.findings.count > count && !(field->flags & PSK_IS_BLEND))
        psk_offer_text(c->out.findings.items[count], PSK_SAFE_FIX, word);
    return meant ? word : NULL;
}

static void check_asset(const glest_context *x, const psk_field *field, const psk_node *attribute)
{
    psk_reporter *out = &x->checker->out;
    bool muted = out->muted;

    /* In a linked faction a variable leads into the linking techtree, so only this check sees it.
     */
    if (x->use->mod.linked_from && glest_techtree_variable(attribute->text))
        out->muted = false;
    if (field->param == PSK_MODEL)
        glest_check_model(x, attribute);
    else if (glest_check_texture_name(x, attribute))
        glest_check_texture(x, attribute);
    out->muted = muted;
}

const char *glest_check_scalar(const glest_context *x, const psk_field *field, const char *name,
                               const psk_node *attribute)
{
    psk_reporter *out = &x->checker->out;
    double color[4];

    if (attribute->broken)
        return NULL;
    switch (field->type) {
    case PSK_TYPE_NUMBER:
    case PSK_TYPE_INTEGER:
        return check_number(x, field, name, attribute) ? attribute->text : NULL;
    case PSK_TYPE_BOOL:
        return check_bool(x, name, attribute);
    case PSK_TYPE_CHOICE:
        return check_choice(x, field, name, attribute);
    case PSK_TYPE_PATH:
        check_asset(x, field, attribute);
        break;
    case PSK_TYPE_COLOR:
        if (!psk_parse_rgba(attribute->text, color))
            psk_help(psk_report(out, PSK_RULE_INVALID_VALUE, psk_at_value(attribute),
                                "%s must be eight hex digits", name),
                     "write RRGGBBAA, such as ff8000ff");
        break;
    default:
        if (!(field->flags & PSK_IS_ATTRIBUTE) && strstr(attribute->text, PSK_REPLACEMENT))
            psk_help(
                psk_report_as(
                    out, PSK_WARNING, PSK_RULE_ENCODING, psk_at_value(attribute),
                    "%s is not UTF-8: the engine takes it, but it cannot be converted as it is",
                    name),
                "save the file as UTF-8");
    }
    return attribute->text;
}
