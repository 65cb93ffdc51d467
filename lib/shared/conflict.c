#include "shared/conflict.h"

#include "shared/format.h"

#define OURS "<<<<<<<"
#define THEIRS ">>>>>>>"

/* The first line at or after `from` that starts with `marker`, or NULL. */
static const char *find_marker(const char *text, const char *from, const char *marker)
{
    for (const char *found = from; found && (found = strstr(found, marker)); found++)
        if (found == text || found[-1] == '\n' || found[-1] == '\r')
            return found;
    return NULL;
}

static const char *find_conflict(const char *text, const char *from)
{
    const char *start = find_marker(text, from, OURS);

    return find_marker(text, find_marker(text, start, "======="), THEIRS) ? start : NULL;
}

bool psk_check_for_conflict(psk_checker *c, psk_document *document)
{
    const char *bytes = document->content.bytes;
    const char *text = bytes + psk_bom_size(bytes, document->content.size);
    const char *start = find_conflict(text, text);

    if (!start)
        return false;

    /* One that lies wholly inside a comment does no harm. */
    psk_document trial = *document;

    document->format->read(&(psk_reporter){ .arena = c->arena, .muted = true }, &trial);
    PSK_EACH (comment, trial.comments)
        while (start && start > bytes + comment->start &&
               find_marker(text, start, THEIRS) < bytes + comment->end)
            start = find_conflict(text, start + 1);
    if (!start)
        return false;

    size_t at = (size_t)(start - bytes);

    psk_help(psk_report(&c->out, PSK_RULE_MERGE_CONFLICT,
                        psk_at_span(document, at, at + strlen(OURS)),
                        "the file has an unresolved merge conflict"),
             "keep one side, and remove the lines that start with " OURS ", ======= and " THEIRS);
    return true;
}
