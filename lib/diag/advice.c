/* The help and the fix that go with a finding, and the wording for a limit. */
#include "diag/findings.h"

void psk_help(psk_diagnostic *finding, const char *format, ...)
{
    va_list arguments;

    if (!finding)
        return;
    va_start(arguments, format);
    finding->help = psk_vsprintf(finding->document->arena, format, arguments);
    va_end(arguments);
}

static size_t count_line_feeds(const char *bytes, size_t size)
{
    size_t count = 0;

    for (size_t i = 0; i < size; i++)
        count += bytes[i] == '\n';
    return count;
}

void psk_offer_fix(psk_diagnostic *finding, psk_safety safety, psk_span span, const char *text)
{
    if (finding &&
        count_line_feeds(text, strlen(text)) ==
            count_line_feeds(finding->document->content.bytes + span.start, span.end - span.start))
        finding->fix = (psk_fix){
            .safety = safety, .start.offset = span.start, .end.offset = span.end, .text = text
        };
}

void psk_offer_text(psk_diagnostic *finding, psk_safety safety, const char *text)
{
    if (!finding)
        return;
    psk_help(finding, "write %.200s", text);
    psk_offer_fix(finding, safety, (psk_span){ finding->start.offset, finding->end.offset }, text);
}

void psk_did_you_mean(psk_diagnostic *finding, const char *name)
{
    if (!name)
        return;
    psk_offer_text(finding, PSK_UNSAFE_FIX, name);
    psk_help(finding, "did you mean %s?", name);
}

void psk_report_limit(psk_reporter *r, psk_place place, const char *what, size_t limit)
{
    psk_report(r, PSK_RULE_LIMIT, place, "%s is past the limit of %zu", what, limit);
}
