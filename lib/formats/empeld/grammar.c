/* Follows a script line by line, and checks how its lines and blocks fit together. */
#include "formats/empeld/grammar.h"

#include "diag/limits.h"

typedef struct {
    boo_block block;
    size_t indent;
    unsigned scope;
    const boo_token *last; /* the first word of its latest line, or NULL */
    bool has_code;         /* the module has come to its statements */
    bool has_types;
} level;

typedef struct {
    psk_reporter *reporter;
    psk_document *document;
    const boo_source *source;
    PSK_LIST(level) levels;
    boo_walk before; /* the line above */
    boo_line *line_before;
    unsigned scopes;
} checker;

static void complain(checker *c, boo_line *line, const boo_token *token, const char *message,
                     const char *help)
{
    if (!line->broken)
        boo_report_syntax(c->reporter, (psk_place){ c->document, token->span }, message, help);
    line->broken = true;
}

static level *top(const checker *c)
{
    return &c->levels.items[c->levels.count - 1];
}

static void check_block_follows(checker *c)
{
    if (c->line_before && c->before.opens && !c->source->mixes_indents)
        complain(c, c->line_before, c->before.end - 1, "nothing is indented below this",
                 "indent the block, or write pass");
}

static void check_try_is_handled(checker *c, const boo_token *next)
{
    const boo_token *last = top(c)->last;
    boo_line unbroken = { 0 };

    if (last && boo_token_is(last, "try") &&
        (!next || !boo_token_is(next, "except failure ensure")))
        complain(c, &unbroken, last, "this try has no except or ensure",
                 "write except for catch, and ensure for finally");
}

static void close_blocks(checker *c, size_t indent)
{
    for (; c->levels.count > 1 && indent < top(c)->indent; c->levels.count--)
        check_try_is_handled(c, NULL);
}

static void enter_line(checker *c, boo_line *line, const boo_token *first)
{
    level inner = { c->before.opens, line->indent, c->before.first ? c->before.first->scope : 0 };
    bool follows_mistake = c->line_before && c->line_before->broken;

    if (line->indent <= top(c)->indent) {
        check_block_follows(c);
        close_blocks(c, line->indent);
        return;
    }
    if (!inner.block && !follows_mistake && !c->source->mixes_indents)
        complain(c, line, first, "this line's indentation matches no block",
                 "line it up with the lines around it, or end the line above with a colon");
    if (!inner.block)
        inner.block = BOO_IN_MACRO;
    PSK_PUSH(c->document->arena, c->levels, inner);
}

static void check_sequel(checker *c, boo_line *line, const boo_token *first)
{
    static const struct {
        const char *words, *follow, *message;
    } sequels[] = {
        { "elif", "if elif", "this elif follows no if" },
        { "else", "if elif unless", "this else follows no if" },
        { "or", "for while", "this or follows no loop" },
        { "except failure ensure", "try except failure", "this follows no try" },
    };
    const boo_token *last = top(c)->last;

    check_try_is_handled(c, first);
    for (size_t i = 0; i < PSK_COUNT(sequels); i++)
        if (boo_token_is(first, sequels[i].words) &&
            (!last || !boo_token_is(last, sequels[i].follow)) && !(last && last->is_in_mistake))
            complain(c, line, first, sequels[i].message,
                     "line it up with the statement that it belongs to");
}

/* A file has its imports, then its types, then any statements. */
static void check_order(checker *c, boo_line *line, const boo_walk *w)
{
    level *module = top(c);
    bool is_macro = w->first->role == BOO_USED_AS_MACRO || w->first + 1 == w->end ||
                    (boo_is_name(w->first) && boo_token_is(w->first + 1, "- ; if unless while"));

    if (boo_token_is(w->first, "import from namespace")) {
        if (module->has_types || module->has_code)
            complain(c, line, w->first, "this comes after other code",
                     "move it to the top of the file");
    } else if (boo_token_is(w->first, BOO_MODIFIERS " class struct interface enum")) {
        if (module->has_code)
            complain(c, line, w->first, "a statement comes before this type",
                     "move the lines above it into a class");
        module->has_code = false;
        module->has_types = true;
    } else if (!is_macro && !line->broken && !boo_token_is(w->first, "def callable [ ;")) {
        module->has_code = true;
    }
}

/* Each else of `a if b else c if d else ...` is one level down. */
static bool has_endless_choice(const boo_walk *w)
{
    size_t count = 0;

    for (const boo_token *token = w->at; token < w->end; token++)
        count += boo_token_is(token, "else");
    return count > PSK_MAX_NESTING;
}

/* The first word of the line's last statement, if that is one that others can continue. */
static const boo_token *last_header(const boo_walk *w)
{
    for (const boo_token *token = w->end - 1; token > w->first; token--)
        if (boo_token_is(token - 1, ";") && boo_token_is(token, "if for while try"))
            return token;
    return w->first;
}

static boo_walk follow(checker *c, boo_line *line, boo_walk w)
{
    const level *in = top(c);
    bool is_member = in->block == BOO_IN_CLASS || boo_token_is(w.first, "def");
    unsigned scope = is_member && in->block != BOO_IN_CODE ? ++c->scopes : in->scope;

    boo_walk_line(&w, in->has_code && boo_token_is(w.first, "def") ? BOO_IN_MACRO : in->block);
    w.too_deep = w.too_deep || (w.wanted && has_endless_choice(&w));
    if (w.wanted && !line->broken && !w.too_deep)
        boo_report_mistake(c->reporter, c->document, &w);
    line->broken = line->broken || w.wanted;
    check_sequel(c, line, w.first);
    top(c)->last = last_header(&w);
    if (in->block == BOO_IN_MODULE)
        check_order(c, line, &w);
    for (boo_token *token = w.first; token < w.end; token++) {
        token->scope = scope;
        token->is_in_mistake = line->broken;
    }
    return w;
}

/* Documentation may stand level with what it describes, even above that one's block. */
static bool is_documentation(const checker *c, const boo_line *line, const boo_walk *w)
{
    return w->first + 1 == w->end &&
           psk_starts_with(c->document->content.bytes + w->first->span.start, "\"\"\"") &&
           (line->indent <= top(c)->indent || c->before.opens == BOO_IN_CLASS);
}

bool boo_check_grammar(psk_reporter *r, psk_document *document, boo_source *source)
{
    checker c = { r, document, source };

    PSK_PUSH(document->arena, c.levels, (level){ BOO_IN_MODULE });
    PSK_EACH (line, source->lines) {
        if (line->first == line->end)
            continue;

        boo_token *first = source->tokens.items + line->first;
        boo_walk w = { first, first, source->tokens.items + line->end };

        if (is_documentation(&c, line, &w)) {
            first->scope = c.before.first ? c.before.first->scope : 0;
            continue;
        }
        enter_line(&c, line, first);
        c.before = follow(&c, line, w);
        c.line_before = line;
        if (c.before.too_deep) {
            psk_report_limit(r, (psk_place){ document, first->span }, "the nesting",
                             PSK_MAX_NESTING);
            return false;
        }
    }
    check_block_follows(&c);
    close_blocks(&c, 0);
    return true;
}
