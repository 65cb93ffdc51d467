/* Blanks out what the engine skips before and while it parses. */
#include "syntax/xml_tree.h"

static void blank(const xml_tree *tree, size_t start, size_t end)
{
    memset(tree->text + start, ' ', end - start);
}

/* Comments may hold NUL bytes, so this goes by size. */
static size_t find(const xml_tree *tree, size_t from, const char *token)
{
    const char *found = psk_find_in(tree->text + from, tree->size - from, token);

    return found ? (size_t)(found - tree->text) : tree->size;
}

/* A file has a '<' on every line, and few '!'. */
static size_t find_comment(const xml_tree *tree, size_t from)
{
    const char *mark = memchr(tree->text + from, '!', tree->size - from);

    return mark ? find(tree, (size_t)(mark - tree->text) - (mark > tree->text + from), "<!--")
                : tree->size;
}

static size_t give_up_on_line(xml_tree *tree, size_t start)
{
    size_t end = start + strcspn(tree->text + start, "\r\n");

    if (!tree->unclosed)
        tree->unclosed = start + 1;
    blank(tree, start, end);
    return end;
}

/* The engine cuts one more character than the comment. If that is markup it stays here, and the
 * damage is reported once it is known what the markup was. */
static void cut_following_character(xml_tree *tree, size_t at)
{
    const char *next = tree->text + at;

    if (*next == '<' || psk_starts_with(next, "/>")) {
        bool wakes =
            psk_starts_with(next, "<!--") && find(tree, at + 1, "<") < find(tree, at + 1, "-->");

        PSK_PUSH(tree->document->arena, tree->touches, (psk_xml_touch){ at, NULL, wakes });
    } else if (at < tree->size) {
        blank(tree, at, at + 1);
    }
}

static void cut_comments(xml_tree *tree)
{
    psk_document *document = tree->document;
    bool eaten = false; /* this comment's '<' went with the one before */

    for (size_t start = 0; (start = find_comment(tree, start)) < tree->size;) {
        size_t end = tree->unclosed ? tree->size : find(tree, start + 1, "-->");

        if (end == tree->size) {
            start = give_up_on_line(tree, start);
            continue;
        }
        end += strlen("-->");
        PSK_PUSH(document->arena, document->comments, psk_span_of(start, end));
        if (eaten && tree->touches.items[tree->touches.count - 1].wakes_markup) {
            blank(tree, start, start + strlen("<!--"));
            blank(tree, end - strlen("-->"), end);
        } else {
            blank(tree, start, end);
        }
        if (!eaten)
            cut_following_character(tree, end);
        eaten = !eaten && psk_starts_with(tree->text + end, "<!--");
        start = end;
    }
}

/* Whether the text from `start`, which is outside any tag, ends inside one. */
static bool ends_in_tag(const char *text, size_t start, size_t end)
{
    bool inside = false;

    for (size_t at = start; at < end; at++)
        inside = text[at] == '<' || (inside && text[at] != '>');
    return inside;
}

/* A parser that reads comments as it goes knows none inside a tag. `done` is the end of the
 * comment before. Returns the end of this one. */
static size_t blank_parsed_comment(xml_tree *tree, size_t done, size_t start)
{
    psk_document *document = tree->document;
    size_t inside = start + strlen("<!--");
    size_t end = tree->unclosed ? tree->size : find(tree, inside, "-->");

    if (end == tree->size)
        return give_up_on_line(tree, start);
    if (!tree->comment_in_tag && ends_in_tag(tree->text, done, start))
        tree->comment_in_tag = start + 1;
    if (find(tree, inside, "--") < end)
        xml_note_fault(tree, find(tree, inside, "--"), "a comment may not hold --");
    end += strlen("-->");
    PSK_PUSH(document->arena, document->comments, psk_span_of(start, end));
    blank(tree, start, end);
    return end;
}

static const char *end_of_doctype(const char *text)
{
    for (size_t depth = 0; *text; text++) {
        depth += *text == '[';
        depth -= depth > 0 && *text == ']';
        if (*text == '>' && depth == 0)
            return text;
    }
    return NULL;
}

const char *psk_xml_end_of_declaration(const psk_xml_dialect *dialect, const char *text)
{
    const char *token = text[1] == '?' && !dialect->ends_instructions_early ? "?>" : ">";

    if (psk_starts_with(text, "<!DOCTYPE"))
        return end_of_doctype(text);
    if (psk_starts_with(text, "<![CDATA["))
        token = "]]>";

    const char *found = strstr(text + 2, token);

    return found ? found + strlen(token) - 1 : NULL;
}

static void check_declaration(xml_tree *tree, size_t start)
{
    const psk_content *content = &tree->document->content;
    const char *text = tree->text + start;

    if (text[1] == '!' && !psk_starts_with(text, "<!DOCTYPE") &&
        !psk_starts_with(text, "<![CDATA["))
        xml_note_fault(tree, start, "<! starts no comment, CDATA or DOCTYPE here");
    else if (psk_starts_with(text, "<?xml ") && start > psk_bom_size(content->bytes, content->size))
        xml_note_fault(tree, start, "nothing may stand before <?xml");
}

static void blank_declaration(xml_tree *tree, size_t start)
{
    const char *text = tree->text + start;
    bool is_past_unclosed = tree->unclosed && tree->unclosed <= start;
    const char *last = is_past_unclosed ? NULL : psk_xml_end_of_declaration(tree->dialect, text);

    if (!last) {
        give_up_on_line(tree, start);
        return;
    }

    size_t end = (size_t)(last - tree->text) + 1;

    check_declaration(tree, start);
    if (text[1] == '!')
        PSK_PUSH(tree->document->arena, tree->skipped, psk_span_of(start, end));
    blank(tree, start, end);
}

/* From left to right, since a comment may hold what looks like CDATA, and the other way round. */
static void blank_markup(xml_tree *tree)
{
    const char *text = tree->text;
    size_t done = 0;

    for (const char *mark = text; (mark = strpbrk(mark, "!?")); mark++) {
        if (mark == text || mark[-1] != '<')
            continue;

        size_t start = (size_t)(mark - text) - 1;

        if (!tree->dialect->finds_comments_first && psk_starts_with(mark, "!--"))
            done = blank_parsed_comment(tree, done, start);
        else
            blank_declaration(tree, start);
    }
}

void xml_blank(xml_tree *tree)
{
    const psk_content *content = &tree->document->content;

    tree->document->comments.count = 0;
    tree->text = psk_strndup(tree->document->arena, content->bytes, content->size);
    tree->size = content->size;
    blank(tree, 0, psk_bom_size(content->bytes, content->size));
    if (tree->dialect->cuts_comments)
        cut_comments(tree);
    else if (tree->dialect->finds_comments_first)
        for (size_t done = 0, start; (start = find_comment(tree, done)) < tree->size;)
            done = blank_parsed_comment(tree, done, start);
    blank_markup(tree);
    tree->size = strlen(tree->text);
}
