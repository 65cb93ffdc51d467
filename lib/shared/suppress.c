#include "shared/suppress.h"

#include "base/spelling.h"

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"

static const psk_node *next_in_order(const psk_node *node)
{
    if (node->first)
        return node->first;
    while (node && !node->next)
        node = node->parent;
    return node ? node->next : NULL;
}

/* Comments come in order, so each search goes on from where the last one stopped. */
static psk_span next_statement(const psk_node **node, uint32_t offset)
{
    while (*node && ((*node)->span.start < offset || (*node)->kind == PSK_NODE_ATTRIBUTE))
        *node = next_in_order(*node);
    return *node ? (*node)->span : (psk_span){ offset, offset };
}

static psk_span take_name(const char *bytes, size_t *at, size_t end)
{
    size_t start = *at + strspn(bytes + *at, " \t");
    size_t stop = start;

    while (stop < end && bytes[stop] && strchr(NAME_CHARACTERS, bytes[stop]) &&
           !psk_starts_with(bytes + stop, "--"))
        stop++;
    *at = stop;
    return psk_span_of(start, stop);
}

static void add_suppression(psk_reporter *r, psk_place place, psk_span covers)
{
    const char *name = psk_slice(place.document, place.span);
    psk_rule_id rule = psk_rule_named(name);

    if (!*name) {
        psk_help(psk_report(r, PSK_RULE_UNKNOWN_RULE, place,
                            "this comment names no rule, so it silences nothing"),
                 "write pslint: ignore RULE, with the name that a finding has in brackets");
        return;
    }
    if (rule == PSK_RULE_COUNT) {
        psk_did_you_mean(
            psk_report(r, PSK_RULE_UNKNOWN_RULE, place, "there is no rule called %.80s", name),
            psk_closest_rule(name));
        return;
    }

    psk_diagnostic *finding = psk_report(r, PSK_RULE_UNUSED_SUPPRESSION, place,
                                         "there is no %s finding here to silence", name);

    psk_help(finding, "remove the comment, or move it to just before what it is for");
    if (finding) {
        finding->silences = rule;
        finding->covers = covers;
    }
}

static void read_comment(psk_reporter *r, psk_document *document, psk_span comment,
                         const psk_node **node)
{
    const char *bytes = document->content.bytes;
    size_t at = comment.start + strspn(bytes + comment.start, "<!-/*#" PSK_SPACES);

    if (at >= comment.end || !psk_starts_with(bytes + at, PSK_SUPPRESSION_MARK))
        return;
    at += strlen(PSK_SUPPRESSION_MARK);

    psk_place verb = { document, take_name(bytes, &at, comment.end) };
    const char *word = psk_slice(document, verb.span);

    if (!psk_is_one_of(word, "ignore ignore-file")) {
        psk_did_you_mean(
            psk_report(
                r, PSK_RULE_UNKNOWN_RULE, verb,
                "a pslint: comment says ignore or ignore-file, so this one silences nothing"),
            psk_closest(word, (const char *const[]){ "ignore", "ignore-file", NULL }));
        return;
    }

    psk_span covers =
        psk_equal(word, "ignore") ? next_statement(node, comment.end) : (psk_span){ 0, UINT32_MAX };

    do {
        add_suppression(r, (psk_place){ document, take_name(bytes, &at, comment.end) }, covers);
        at += strspn(bytes + at, " \t");
    } while (at < comment.end && bytes[at++] == ',');
}

void psk_read_suppressions(psk_reporter *r, psk_document *document)
{
    const psk_node *node = document->root;

    PSK_EACH (comment, document->comments)
        read_comment(r, document, *comment, &node);
}

static bool silences(const psk_diagnostic *suppression, const psk_diagnostic *finding)
{
    return finding->rule == suppression->silences && finding != suppression &&
           finding->start.offset >= suppression->covers.start &&
           finding->start.offset <= suppression->covers.end;
}

static void apply_in_file(psk_diagnostic **findings, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (findings[i]->rule != PSK_RULE_UNUSED_SUPPRESSION)
            continue;
        for (size_t j = 0; j < count; j++)
            if (silences(findings[i], findings[j]))
                findings[i]->hidden = findings[j]->hidden = true;
    }
}

void psk_apply_suppressions(psk_diagnostics findings)
{
    for (size_t first = 0, count; first < findings.count; first += count) {
        count = psk_count_in_same_file(findings, first);
        apply_in_file(findings.items + first, count);
    }
}
