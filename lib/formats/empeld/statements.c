/* Reads a script's lines into members and statements. What we do not understand is passed over
 * as unknown: grammar.c has already reported what is not Boo. */
#include "formats/empeld/boo.h"

#include "diag/limits.h"

#define CONTROLLER "ParticleController"

typedef struct {
    psk_reporter *reporter;
    psk_document *document;
    boo_script *script;
    const boo_token *tokens;
    const boo_line *line, *end;
    unsigned depth;
    bool too_deep;
} parser;

static const boo_node *take_block(parser *p, size_t outer, psk_node *parent);

static psk_span span_of_line(const parser *p, const boo_line *line)
{
    return line->end > line->first
               ? (psk_span){ p->tokens[line->first].span.start, p->tokens[line->end - 1].span.end }
               : (psk_span){ 0 };
}

static boo_cursor open_line(parser *p)
{
    const boo_line *line = p->line++;

    p->script->broken = p->script->broken || line->broken;
    return (boo_cursor){ p->document->arena, p->tokens + line->first, p->tokens + line->end,
                         p->depth, line->broken };
}

static bool has_deeper_line(const parser *p, size_t indent)
{
    return p->line < p->end && p->line->indent > indent;
}

static void skip_block(parser *p, size_t indent)
{
    while (has_deeper_line(p, indent))
        open_line(p);
}

static void close_node(const parser *p, psk_node *node)
{
    uint32_t end = span_of_line(p, p->line - 1).end;

    node->span.end = end > node->span.start ? end : node->span.start;
}

static bool has_symbol(const boo_cursor *in, const char *symbol)
{
    for (boo_cursor rest = *in; rest.at < rest.end; rest.at++)
        if (boo_at(&rest, symbol))
            return true;
    return false;
}

static const boo_node *as_declaration(boo_cursor *in, const boo_node *cast)
{
    boo_node *node = boo_new_node(in, BOO_PASS, "", cast->a, NULL);

    node->token = cast->token;
    return node;
}

static const boo_node *take_plain_statement(boo_cursor *in)
{
    if (boo_accept(in, "pass"))
        return boo_new_node(in, BOO_PASS, "", NULL, NULL);
    if (boo_accept(in, "return")) {
        bool bare = in->at == in->end || boo_at(in, "if") || boo_at(in, "unless");

        return boo_new_node(in, BOO_RETURN, "", bare ? NULL : boo_take_expression(in), NULL);
    }

    if (boo_at(in, "var") && in->at + 1 < in->end && in->at[1].kind == BOO_WORD)
        in->at++;

    const boo_node *target = boo_take_expression(in);

    if (in->failed || in->at == in->end || in->at->kind != BOO_SYMBOL ||
        !psk_is_one_of(in->at->text, "= += -= *= /= %="))
        return target->kind == BOO_CAST ? as_declaration(in, target) : target;

    const char *sign = in->at++->text;

    bool declares = target->kind == BOO_CAST;
    boo_node *assignment =
        boo_new_node(in, BOO_ASSIGN, sign, declares ? target->a : target, boo_take_expression(in));

    assignment->token = declares ? target->token : NULL;
    return assignment;
}

static const boo_node *negated(boo_cursor *in, const boo_node *condition)
{
    return boo_new_node(in, BOO_UNARY, "not", condition, NULL);
}

static const boo_node *take_simple_statement(boo_cursor *in)
{
    const boo_node *statement = take_plain_statement(in);

    if (!in->failed && boo_accept(in, "if"))
        statement = boo_new_node(in, BOO_IF, "", boo_take_expression(in), statement);
    else if (!in->failed && boo_accept(in, "unless"))
        statement = boo_new_node(in, BOO_IF, "", negated(in, boo_take_expression(in)), statement);
    boo_accept(in, ";");
    in->failed = in->failed || in->at < in->end;
    return statement;
}

/* What follows a header's colon: the rest of its line, or the lines below it. */
static const boo_node *take_body(parser *p, boo_cursor *in, size_t indent, psk_node *parent)
{
    in->failed = in->failed || !boo_accept(in, ":");
    if (in->failed)
        return NULL;
    if (in->at < in->end)
        return take_simple_statement(in);
    return take_block(p, indent, parent);
}

static bool next_line_starts(const parser *p, size_t indent, const char *word)
{
    return p->line < p->end && p->line->indent == indent && p->line->end > p->line->first &&
           psk_equal(p->tokens[p->line->first].text, word);
}

static const boo_node *take_if(parser *p, boo_cursor *in, size_t indent, psk_node *parent,
                               bool inverted)
{
    const boo_node *condition = boo_take_expression(in);
    boo_node *node =
        boo_new_node(in, BOO_IF, "", inverted ? negated(in, condition) : condition, NULL);

    node->b = take_body(p, in, indent, parent);
    if (in->failed ||
        (!next_line_starts(p, indent, "elif") && !next_line_starts(p, indent, "else")))
        return node;

    p->depth++;

    boo_cursor next = open_line(p);

    next.failed = next.failed || p->depth > PSK_MAX_NESTING;
    if (boo_accept(&next, "else"))
        node->c = take_body(p, &next, indent, parent);
    else if (boo_accept(&next, "elif") && !next.failed)
        node->c = take_if(p, &next, indent, parent, false);
    p->depth--;
    in->failed = next.failed;
    return node;
}

static const boo_node *take_loop(parser *p, boo_cursor *in, size_t indent, psk_node *parent,
                                 boo_kind kind)
{
    const boo_token *name = kind == BOO_FOR ? boo_take_name(in) : NULL;

    if (kind == BOO_FOR && boo_accept(in, "as"))
        boo_take_type(in);
    in->failed = in->failed || (kind == BOO_FOR && !boo_accept(in, "in"));

    boo_node *node = boo_new_node(in, kind, name ? name->text : "", boo_take_expression(in), NULL);

    node->b = take_body(p, in, indent, parent);
    return node;
}

static boo_node *take_statement(parser *p, psk_node *parent)
{
    const boo_line *line = p->line;
    psk_node *shell = psk_add_node(p->document, parent, PSK_NODE_ELEMENT, span_of_line(p, line));
    boo_cursor in = open_line(p);
    const boo_node *statement = NULL;

    if (boo_accept(&in, "if") || boo_accept(&in, "unless"))
        statement = take_if(p, &in, line->indent, shell, psk_equal(in.at[-1].text, "unless"));
    else if (boo_accept(&in, "while") || boo_accept(&in, "for"))
        statement = take_loop(p, &in, line->indent, shell,
                              psk_equal(in.at[-1].text, "for") ? BOO_FOR : BOO_WHILE);
    else if (!in.failed)
        statement = take_simple_statement(&in);
    if (in.failed)
        skip_block(p, line->indent);
    p->too_deep = p->too_deep || in.too_deep;
    close_node(p, shell);

    boo_node *node = in.failed || !statement ? PSK_NEW(in.arena, boo_node)
                                             : psk_copy(in.arena, statement, sizeof *statement);

    node->span = span_of_line(p, line);
    return node;
}

static const boo_node *take_block(parser *p, size_t outer, psk_node *parent)
{
    boo_node *first = NULL;
    boo_node *last = NULL;

    p->too_deep = p->too_deep || ++p->depth > PSK_MAX_NESTING;
    while (has_deeper_line(p, outer) && !p->too_deep) {
        boo_node *statement = take_statement(p, parent);

        if (last)
            last->next = statement;
        first = first ? first : statement;
        last = statement;
    }
    p->depth--;
    return first;
}

static void take_parameters(boo_cursor *in, boo_member *method)
{
    while (!in->failed && !boo_accept(in, ")")) {
        in->failed = method->parameters.count > 0 && !boo_accept(in, ",");
        boo_accept(in, "ref");

        boo_parameter parameter = { boo_take_name(in), NULL };

        if (boo_accept(in, "as"))
            parameter.type = boo_take_type(in);
        PSK_PUSH(in->arena, method->parameters, parameter);
    }
}

static int compare_spans(const void *a, const void *b)
{
    uint32_t first = ((const psk_span *)a)->start;
    uint32_t second = ((const psk_span *)b)->start;

    return (first > second) - (first < second);
}

static void keep_as_comment(parser *p, boo_cursor docstring)
{
    PSK_PUSH(p->document->arena, p->document->comments, docstring.at->span);
}

/* A method's documentation may stand level with its def. */
static void skip_docstring(parser *p)
{
    if (p->line < p->end && p->line->end == p->line->first + 1 &&
        p->tokens[p->line->first].kind == BOO_QUOTED)
        keep_as_comment(p, open_line(p));
}

static void take_method(parser *p, boo_cursor *in, boo_member *method)
{
    method->kind = BOO_METHOD;
    method->name = boo_take_name(in);
    if (boo_accept(in, "("))
        take_parameters(in, method);
    if (boo_accept(in, "as"))
        method->type = boo_take_type(in);
    if (!in->failed)
        skip_docstring(p);
    if (!in->failed && boo_at(in, ":") && in->at + 1 == in->end &&
        !has_deeper_line(p, method->indent) && p->tokens[p->line[-1].first].kind == BOO_QUOTED)
        return;
    method->body = take_body(p, in, method->indent, method->node);
}

static void take_field(boo_cursor *in, boo_member *field)
{
    field->name = boo_take_name(in);
    if (boo_accept(in, "as"))
        field->type = boo_take_type(in);
    if (boo_accept(in, "="))
        field->body = boo_take_expression(in);
    boo_accept(in, ";");
    in->failed = in->failed || in->at < in->end || (!field->type && !field->body);
}

static void skip_modifiers(boo_cursor *in)
{
    while (in->at + 1 < in->end && in->at->kind == BOO_WORD && in->at[1].kind == BOO_WORD &&
           psk_is_one_of(in->at->text, BOO_MODIFIERS))
        in->at++;
}

static void take_member(parser *p, psk_node *parent, bool outside)
{
    const boo_line *line = p->line;
    boo_member member = { .outside = outside, .broken = line->broken, .indent = line->indent };
    boo_cursor in = open_line(p);
    bool is_docstring = in.at + 1 == in.end && in.at->kind == BOO_QUOTED;

    if (is_docstring)
        keep_as_comment(p, in);
    if (in.at == in.end || is_docstring || (in.at + 1 == in.end && boo_at(&in, "pass")))
        return;
    member.node = psk_add_node(p->document, parent, PSK_NODE_ELEMENT, span_of_line(p, line));
    if (boo_at(&in, "[") && has_symbol(&in, "]"))
        for (in.failed = true; !boo_accept(&in, "]");)
            in.at++;
    skip_modifiers(&in);
    if (boo_accept(&in, "def"))
        take_method(p, &in, &member);
    else
        take_field(&in, &member);
    if (in.failed || (outside && member.kind == BOO_FIELD)) {
        member.kind = BOO_OTHER;
        if (psk_equal(in.end[-1].text, ":"))
            skip_docstring(p);
        skip_block(p, line->indent);
    }
    p->too_deep = p->too_deep || in.too_deep;
    close_node(p, member.node);
    member.node->name = member.name ? member.name->text : "";
    member.node->name_span = member.name ? member.name->span : member.node->name_span;
    PSK_PUSH(in.arena, p->script->members, member);
}

/* The name of the class that `line` starts, or NULL. */
static const boo_token *class_name(const parser *p, const boo_line *line)
{
    boo_cursor in = { NULL, p->tokens + line->first, p->tokens + line->end };

    skip_modifiers(&in);
    return boo_accept(&in, "class") ? boo_take_name(&in) : NULL;
}

/* The class with the right name, or else the first, whose wrong name is then reported. */
static const boo_line *find_controller(const parser *p)
{
    const boo_line *first = NULL;

    for (const boo_line *line = p->line; line < p->end; line++) {
        const boo_token *name = line->indent <= p->line->indent ? class_name(p, line) : NULL;

        if (name && psk_equal(name->text, CONTROLLER))
            return line;
        first = name && !first ? line : first;
    }
    return first;
}

static void take_controller(parser *p, psk_node *root)
{
    const boo_line *line = p->line;
    const boo_token *name = class_name(p, line);
    psk_node *node = psk_add_node(p->document, root, PSK_NODE_ELEMENT, span_of_line(p, line));
    boo_cursor in = open_line(p);

    node->name = name->text;
    node->name_span = name->span;
    if (!psk_equal(name->text, CONTROLLER))
        psk_did_you_mean(psk_report(p->reporter, PSK_RULE_MISSING_FIELD, psk_at_name(node),
                                    "Empeld looks for a class called " CONTROLLER),
                         CONTROLLER);
    in.at = name + 1;
    p->script->inherits = boo_at(&in, "(") && in.at + 1 < in.end && in.at[1].kind == BOO_WORD &&
                          !psk_equal(in.at[1].text, "object");
    skip_docstring(p);
    while (has_deeper_line(p, line->indent) && !p->too_deep)
        take_member(p, node, false);
    close_node(p, node);
    p->script->controller = node;
}

static void take_outsider(parser *p, psk_node *root)
{
    const boo_token *name = class_name(p, p->line);

    if (name && psk_equal(name->text, CONTROLLER))
        psk_help(psk_report_as(p->reporter, PSK_ERROR, PSK_RULE_DUPLICATE_FIELD,
                               (psk_place){ p->document, name->span },
                               "this is a second " CONTROLLER ", so the script does not compile"),
                 "move it to a file of its own");
    take_member(p, root, true);
}

void boo_read(psk_reporter *r, psk_document *document)
{
    boo_source source = { 0 };
    boo_script *script = PSK_NEW(document->arena, boo_script);
    psk_node *root = psk_add_node(document, NULL, PSK_NODE_ELEMENT, (psk_span){ 0 });

    if (!boo_tokenize(r, document, &source) || !boo_check_grammar(r, document, &source))
        return;
    script->source = source;

    parser p = { r, document, script, source.tokens.items, source.lines.items, source.lines.items };

    if (source.tokens.count > 0)
        p.end += source.lines.count;
    for (const boo_line *controller = find_controller(&p); p.line < p.end && !p.too_deep;) {
        if (controller && p.line == controller)
            take_controller(&p, root);
        else
            take_outsider(&p, root);
    }
    PSK_SORT(document->comments, compare_spans);
    if (p.too_deep) {
        psk_report_limit(r, (psk_place){ document, span_of_line(&p, p.line - 1) }, "the nesting",
                         PSK_MAX_NESTING);
        return;
    }
    for (size_t i = script->members.count; i-- > 0;)
        if (script->members.items[i].name &&
            !(script->members.items[i].outside && script->members.items[i].kind == BOO_OTHER))
            psk_map_set(document->arena, &script->by_name, script->members.items[i].name->text,
                        &script->members.items[i]);
    document->syntax = script;
    document->root = root;
}
