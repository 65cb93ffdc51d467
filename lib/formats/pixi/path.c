/* Whether the engine can use a path expression. It keeps only the characters and names that it
 * knows, puts "Math." before each name, and hands the result to JavaScript. */
#include "formats/pixi/pixi.h"

#define CHARACTERS PSK_DIGITS ".*-+/()x ,"
#define CONSTANTS "E LN2 LN10 LOG2E LOG10E PI SQRT1_2 SQRT2"
#define OLD_NAMES "E PI abs acos asin atan ceil cos floor log pow round sin sqrt tan"
/* A longer name that starts with one of these, such as sinh, is cut down to it. */
#define NAMES                                                                                      \
    CONSTANTS " abs acos asin atan cbrt ceil cos exp floor fround hypot log max min pow random "   \
              "round sign sin sqrt tan"
#define WITH_DIGITS "atan2 log2 log10"

enum { DEEPEST = 200 };

typedef struct {
    psk_arena *arena;
    const char *at;
    size_t depth;
    bool throws; /* it names something that does not exist, or calls what is no function */
} parser;

/* The size of the one of `names` that `text` starts with, or 0. */
static size_t name_size(const char *text, const char *names)
{
    while (*names) {
        size_t size = strcspn(names, " ");

        if (strncmp(text, names, size) == 0)
            return size;
        names += size + (names[size] == ' ');
    }
    return 0;
}

static bool take(parser *p, const char *token)
{
    p->at += strspn(p->at, " ");
    if (!psk_starts_with(p->at, token))
        return false;
    p->at += strlen(token);
    return true;
}

static bool parse_list(parser *p);

static bool parse_number(parser *p)
{
    size_t digits = strspn(p->at, PSK_DIGITS);

    p->at += digits;
    if (*p->at == '.') {
        size_t decimals = strspn(++p->at, PSK_DIGITS);

        p->at += decimals;
        digits += decimals;
    }
    return digits > 0;
}

static const char *take_word(parser *p)
{
    const char *start = p->at;

    while (psk_is_word(*p->at))
        p->at++;
    return psk_strndup(p->arena, start, (size_t)(p->at - start));
}

static bool parse_operand(parser *p)
{
    bool is_function = false;

    if (take(p, "(")) {
        if (!parse_list(p) || !take(p, ")"))
            return false;
    } else if (take(p, "Math.")) {
        const char *name = take_word(p);

        is_function = psk_is_one_of(name, NAMES " " WITH_DIGITS) && !psk_is_one_of(name, CONSTANTS);
    } else if (*p->at == 'x') {
        p->throws |= !psk_equal(take_word(p), "x");
    } else if (!parse_number(p)) {
        return false;
    }
    for (; take(p, "("); is_function = false) {
        p->throws |= !is_function;
        if (!take(p, ")") && (!parse_list(p) || !take(p, ")")))
            return false;
    }
    return true;
}

/* Precedence plays no part in whether it parses, but JavaScript refuses -a ** b. */
static bool parse_terms(parser *p)
{
    for (;;) {
        bool has_sign = false;

        while (take(p, "-") || take(p, "+"))
            has_sign = true;
        if (!parse_operand(p))
            return false;
        if (take(p, "**")) {
            if (has_sign)
                return false;
        } else if (take(p, "--") || take(p, "++")) {
            return false;
        } else if (!take(p, "*") && !take(p, "/") && !take(p, "+") && !take(p, "-")) {
            return true;
        }
    }
}

static bool parse_list(parser *p)
{
    bool parses = ++p->depth < DEEPEST && parse_terms(p);

    while (parses && take(p, ","))
        parses = parse_terms(p);
    p->depth--;
    return parses;
}

pixi_path pixi_read_path(psk_arena *arena, const char *text, psk_engine engine)
{
    psk_text kept = { .arena = arena };
    psk_text script = { .arena = arena };
    pixi_path path = { 0 };

    while (*text) {
        size_t name = name_size(text, engine == PSK_PIXI_4 ? OLD_NAMES : NAMES);
        size_t size = name ? name : psk_is_among(*text, CHARACTERS);

        if (size == 0 && !path.dropped && !psk_is_space(*text))
            path.dropped = text;
        psk_put(&script, name ? "Math." : "");
        psk_put_bytes(&script, text, size);
        psk_put_bytes(&kept, text, size);
        text += size ? size : 1;
    }

    parser p = { .arena = arena, .at = psk_string(&script) };

    if (!parse_list(&p) || *p.at)
        path.verdict = PIXI_PATH_UNPARSED;
    else if (p.throws)
        path.verdict = PIXI_PATH_THROWS;
    path.kept = psk_string(&kept);
    return path;
}
