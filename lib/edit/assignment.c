#include "edit/assignment.h"

#include "base/number.h"
#include "base/spelling.h"
#include "syntax/css_color.h"

#include <stdlib.h>

enum { MOST_NUMBERS = 4, COLOR_CHANNELS = 3 };

const char *psk_trimmed(psk_arena *arena, const char *start, const char *end)
{
    while (start < end && psk_is_space(*start))
        start++;
    while (end > start && psk_is_space(end[-1]))
        end--;
    return psk_strndup(arena, start, (size_t)(end - start));
}

const char *psk_parse_assignment(psk_arena *arena, const char *word, psk_assignment *a)
{
    const char *equals = psk_find_or_end(word, '=');
    bool has_operator = *equals && equals > word && psk_is_among(equals[-1], "*/+-");

    *a = (psk_assignment){ .name = psk_trimmed(arena, word, equals - has_operator),
                           .op = *(equals - has_operator) };
    if (!*equals || !*a->name)
        return "write NAME=VALUE, or use one of *=, /=, += and -=";
    a->text = psk_trimmed(arena, equals + 1, equals + strlen(equals));
    return *a->text ? NULL : "the value is missing";
}

/* Numbers with commas between them. Returns how many, or 0 if the text is anything else. */
static size_t read_numbers(const char *text, const char *unit, double numbers[MOST_NUMBERS])
{
    for (size_t count = 0; count < MOST_NUMBERS; text++) {
        char *end;

        numbers[count] = strtod(text, &end);
        if (end == text || strspn(text, " +-.eE" PSK_DIGITS) < (size_t)(end - text) ||
            !(fabs(numbers[count++]) <= PSK_LARGEST_ASSIGNED))
            return 0;
        text = end + strspn(end, " ");
        if (!*text || (unit && psk_equal(text, unit)))
            return count;
        if (*text != ',')
            return 0;
    }
    return 0;
}

/* A colour that says nothing of its alpha has three numbers, so the old alpha stays. */
static size_t read_color(psk_arena *arena, const char *text, double numbers[MOST_NUMBERS])
{
    size_t count = read_numbers(text, NULL, numbers);
    size_t digits = strspn(text + (*text == '#'), PSK_HEX_DIGITS);

    if (count > 1)
        return count;
    if (!psk_parse_typed_color(arena, text, numbers))
        return 0;
    return numbers[COLOR_CHANNELS] != 1 || digits == strlen("rrggbbaa") ? MOST_NUMBERS
                                                                        : COLOR_CHANNELS;
}

static double result_of(char op, double old, double operand)
{
    if (op == '=')
        return operand;
    if (isinf(old))
        return old;
    if (op == '*' || op == '/')
        return op == '*' ? old * operand : old / operand;
    return psk_round_against(op == '+' ? old + operand : old - operand,
                             fmax(fabs(old), fabs(operand)));
}

static const char *what_is_due(psk_arena *arena, psk_type type, const char *unit, size_t count)
{
    if (type == PSK_TYPE_COLOR)
        return "it takes a colour, such as 1,0.5,0 or #ff8000 or orange";
    if (type == PSK_TYPE_VECTOR)
        return psk_sprintf(arena, "it takes %zu numbers with commas between them", count);
    return psk_sprintf(arena, "it takes a number such as 0.5%s%s", unit ? ", in " : "",
                       unit ? unit : "");
}

const char *psk_assign_numbers(psk_arena *arena, const psk_assignment *a, psk_type type,
                               const char *unit, double *numbers, size_t count)
{
    double operands[MOST_NUMBERS];
    bool is_color = type == PSK_TYPE_COLOR;
    bool has_parts = is_color || type == PSK_TYPE_VECTOR;
    size_t given = is_color && a->op == '=' ? read_color(arena, a->text, operands)
                                            : read_numbers(a->text, unit, operands);
    bool is_for_all = given == 1 && (!has_parts || a->op != '=');
    /* The last part may be left out: alpha, or the z of a flat effect. */
    bool is_for_each = given > 1 && (given == count || (has_parts && given == count - 1));

    if (!is_for_all && !is_for_each)
        return what_is_due(arena, type, unit, count);
    if (is_for_all)
        given = is_color ? COLOR_CHANNELS : count;
    for (size_t i = 0; i < given; i++) {
        double operand = operands[is_for_all ? 0 : i];
        double result = result_of(a->op, numbers[i], operand);

        if (a->op == '/' && operand == 0)
            return "nothing can be divided by 0";
        if (isfinite(numbers[i]) && !(fabs(result) <= PSK_LARGEST_ASSIGNED))
            return "the result is too large";
        numbers[i] = result;
    }
    return NULL;
}

const char *psk_assign_word(psk_arena *arena, const psk_assignment *a, psk_type type,
                            const char *const *choices, psk_value *value)
{
    static const char *const bools[] = { "false", "true", NULL };

    if (type == PSK_TYPE_BOOL)
        choices = bools;
    if (a->op != '=')
        return "it is not a number, so it takes only =";
    if (type == PSK_TYPE_PATH && psk_index_of(bools, a->text) >= 0)
        return "it takes a path, or none";
    value->text = type == PSK_TYPE_PATH && psk_equal(a->text, "none") ? "" : a->text;
    if (!choices)
        return NULL;
    value->n[0] = psk_index_of(choices, a->text);
    if (value->n[0] >= 0)
        return NULL;

    const char *meant = psk_closest(a->text, choices);

    return meant ? psk_sprintf(arena, "it cannot be that; did you mean %s?", meant)
                 : psk_concat(arena, "it takes ", psk_list_words(arena, choices), "");
}

static bool split_ends(psk_arena *arena, const char *unit, psk_assignment *middle,
                       psk_assignment *spread)
{
    double least[MOST_NUMBERS];
    double most[MOST_NUMBERS];

    if (read_numbers(middle->text, unit, least) != 1 || read_numbers(spread->text, unit, most) != 1)
        return false;
    middle->text = psk_strdup(arena, psk_digits((*least + *most) / 2, PSK_DIGITS_STORED).text);
    spread->text = psk_strdup(arena, psk_digits(fabs(*most - *least) / 2, PSK_DIGITS_WRITTEN).text);
    return true;
}

bool psk_split_range(psk_arena *arena, const psk_assignment *a, const char *unit,
                     psk_assignment *middle, psk_assignment *spread)
{
    for (const char *const *sign = PSK_WORDS("..", "+-", "±"); *sign && a->op == '='; sign++) {
        const char *at = strstr(a->text, *sign);

        if (!at)
            continue;
        *middle = *spread = *a;
        middle->text = psk_trimmed(arena, a->text, at);
        spread->text = psk_trimmed(arena, at + strlen(*sign), at + strlen(at));
        return **sign != '.' || split_ends(arena, unit, middle, spread);
    }
    return false;
}
