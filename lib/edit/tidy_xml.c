/* Gives each element a line of its own, and indents it by its depth. */
#include "edit/tidier.h"

#include "edit/syntaxes.h"
#include "shared/format.h"
#include "syntax/xml.h"

static size_t skip_spaces(const psk_tidier *t, size_t at)
{
    return at + strspn(t->bytes + at, PSK_SPACES);
}

/* MegaGlest cuts the character after a comment. If that is markup, a space there would change what
 * the game reads, and so would one inside a comment that it fails to cut. */
static bool is_tied_to_comment(psk_tidier *t, size_t offset)
{
    return offset > 0 && psk_comment_at(t, offset - 1);
}

static void place_markup(psk_tidier *t, size_t offset, size_t depth)
{
    if (!is_tied_to_comment(t, offset))
        psk_start_line(t, offset, depth);
}

static bool is_declaration(const char *text)
{
    return text[0] == '<' && psk_is_among(text[1], "!?") && !psk_starts_with(text, "<![CDATA[");
}

/* The end of the comment or declaration at `at`, or 0 if there is none. */
static size_t end_of_markup(psk_tidier *t, size_t at)
{
    const psk_span *comment = psk_comment_at(t, at);

    if (comment)
        return comment->end;

    const char *last = is_declaration(t->bytes + at)
                           ? psk_xml_end_of_declaration(&(psk_xml_dialect){ 0 }, t->bytes + at)
                           : NULL;

    return last ? (size_t)(last - t->bytes) + 1 : 0;
}

/* Whether there is more between two tags than white space, comments and declarations. */
static bool has_text(const psk_tidier *t, psk_span gap)
{
    psk_tidier ahead = *t;

    for (size_t at = skip_spaces(t, gap.start); at < gap.end; at = skip_spaces(t, at)) {
        at = end_of_markup(&ahead, at);
        if (at == 0)
            return true;
    }
    return false;
}

/* A comment that ends a line is about that line, and stays on it. */
static bool is_remark(psk_tidier *t, size_t start, size_t end)
{
    const char *next = t->bytes + end + strspn(t->bytes + end, " \t");

    return psk_comment_at(t, start) &&
           (!*next || psk_is_space(*next) || psk_starts_with(next, "<!--"));
}

/* Text is taken whole, up to the next comment, since it may be CDATA. */
static size_t end_of_text(psk_tidier *t, size_t at, size_t end)
{
    while (at < end && !psk_comment_at(t, at))
        at++;
    return at;
}

/* Lays out what stands between two tags. */
static void tidy_gap(psk_tidier *t, psk_span gap, size_t depth)
{
    for (size_t at = skip_spaces(t, gap.start); at < gap.end;) {
        bool is_tied = is_tied_to_comment(t, at);
        size_t end = end_of_markup(t, at);

        if (!is_tied && (end == 0 || is_remark(t, at, end)))
            psk_reindent(t, at, depth);
        else if (!is_tied)
            psk_start_line(t, at, depth);
        at = skip_spaces(t, end > 0 ? end : end_of_text(t, at, gap.end));
    }
}

static void tidy_element(psk_tidier *t, const psk_node *element, size_t depth);

/* Lays out a gap in `parent`, and the tag that ends it. Where the engine reads text, the white
 * space around it is part of it. */
static void tidy_up_to_tag(psk_tidier *t, const psk_node *parent, psk_span gap, size_t depth,
                           size_t tag_depth)
{
    if (*parent->text && has_text(t, gap))
        return;
    tidy_gap(t, gap, depth);
    place_markup(t, gap.end, tag_depth);
}

static size_t end_of_key(const psk_tidier *t, const psk_node *pair)
{
    const char *tag = t->bytes + pair->value_span.end;

    return pair->value_span.end + (psk_starts_with(tag, "</") ? strcspn(tag, ">") + 1 : 0);
}

/* Returns the end of the last child element, or else the start of the content. */
static size_t tidy_children(psk_tidier *t, const psk_node *parent, size_t depth)
{
    size_t done = parent->value_span.start;

    PSK_EACH_CHILD (child, parent) {
        if (child->kind != PSK_NODE_ELEMENT)
            continue;
        tidy_up_to_tag(t, parent, psk_span_of(done, child->span.start), depth, depth);
        if (psk_is_plist_pair(child)) {
            tidy_up_to_tag(t, parent, psk_span_of(end_of_key(t, child), child->first->span.start),
                           depth, depth);
            tidy_element(t, child->first, depth);
        } else {
            tidy_element(t, child, depth);
        }
        done = child->span.end;
    }
    return done;
}

/* Whether the content of an element with no others in it is more than a few lines of comments. */
static bool is_value(const psk_tidier *t, const psk_node *leaf)
{
    return *leaf->text || !psk_has_line_break(t->document, leaf->value_span) ||
           has_text(t, leaf->value_span);
}

/* Indents the lines of a start tag that has several. */
static void tidy_start_tag(psk_tidier *t, const psk_node *element, size_t depth)
{
    size_t done = element->name_span.end;

    PSK_EACH_CHILD (child, element) {
        if (child->kind != PSK_NODE_ATTRIBUTE)
            continue;
        if (!is_tied_to_comment(t, child->span.start))
            psk_reindent(t, child->span.start, depth + 1);
        /* Its span leaves out the closing quote. */
        done = child->span.end + psk_is_among(t->bytes[child->span.end], "\"'");
    }

    size_t end = skip_spaces(t, done);

    if (end > done && psk_is_among(t->bytes[end], "/>"))
        psk_reindent(t, end, depth);
}

static void tidy_element(psk_tidier *t, const psk_node *element, size_t depth)
{
    const psk_node *space = psk_find_node(element, PSK_NODE_ATTRIBUTE, "xml:space");
    const char *wrapper = t->document->format->wrapper;
    size_t inner = wrapper && psk_equal(element->name, wrapper) ? depth : depth + 1;

    tidy_start_tag(t, element, depth);
    if (space && psk_equal(space->text, "preserve"))
        return;

    psk_span rest = psk_span_of(tidy_children(t, element, inner), element->value_span.end);

    if (rest.start > element->value_span.start || !is_value(t, element))
        tidy_up_to_tag(t, element, rest, inner, depth);
}

void psk_tidy_xml(psk_tidier *t)
{
    const psk_node *root = t->document->root;
    size_t size = t->document->content.size;

    tidy_gap(t, psk_span_of(psk_bom_size(t->bytes, size), root->span.start), 0);
    place_markup(t, root->span.start, 0);
    tidy_element(t, root, 0);
    tidy_gap(t, psk_span_of(root->span.end, size), 0);
}
