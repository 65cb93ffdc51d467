/* Findings in libpskit-play, in place of diag/findings.c: the first error is kept, and no rule's
 * text is needed. */
#include "diag/findings.h"

PSK_FORMAT(4, 0)
static psk_diagnostic *keep_error(psk_reporter *r, psk_rule_id rule, psk_place place,
                                  const char *format, va_list arguments)
{
    /* The first has its help by now, and a file may have a million more. */
    if (r->findings.count > 0)
        longjmp(*r->arena->escape, 1);

    psk_diagnostic finding = { .rule = rule,
                               .severity = PSK_ERROR,
                               .document = place.document,
                               .start = psk_position_of(place.document, place.span.start),
                               .end.offset = place.span.end,
                               .message = psk_vsprintf(r->arena, format, arguments) };
    psk_diagnostic *kept = psk_copy(r->arena, &finding, sizeof finding);

    PSK_PUSH(r->arena, r->findings, kept);
    return kept;
}

/* The psjson reader names the severity of whatever is not an error. */
psk_diagnostic *psk_report(psk_reporter *r, psk_rule_id rule, psk_place place, const char *format,
                           ...)
{
    va_list arguments;

    va_start(arguments, format);
    psk_diagnostic *finding = keep_error(r, rule, place, format, arguments);
    va_end(arguments);
    return finding;
}

psk_diagnostic *psk_report_as(psk_reporter *r, psk_severity severity, psk_rule_id rule,
                              psk_place place, const char *format, ...)
{
    va_list arguments;

    if (severity != PSK_ERROR)
        return NULL;
    va_start(arguments, format);
    psk_diagnostic *finding = keep_error(r, rule, place, format, arguments);
    va_end(arguments);
    return finding;
}
