#include "diag/log.h"

static int rank_of(psk_code code)
{
    if (code == PSK_HAS_ERRORS || code == PSK_WOULD_LOSE)
        return 1;
    return code == PSK_OK ? 0 : 2;
}

psk_code psk_worse_code(psk_code first, psk_code second)
{
    return rank_of(second) > rank_of(first) ? second : first;
}

psk_code psk_code_of_read_error(int error)
{
    return error == PSK_OUTSIDE ? PSK_OUTSIDE_ROOT : PSK_CANNOT_READ;
}

void psk_remark(psk_log *log, psk_code code, const char *format, ...)
{
    psk_log_entry entry = { .code = log->is_lenient ? PSK_OK : code };
    va_list arguments;

    va_start(arguments, format);
    entry.text = psk_vsprintf(log->arena, format, arguments);
    va_end(arguments);
    PSK_PUSH(log->arena, log->entries, entry);
    log->worst = psk_worse_code(log->worst, entry.code);
}

void psk_log_finding(psk_log *log, const psk_diagnostic *finding)
{
    PSK_PUSH(log->arena, log->entries,
             (psk_log_entry){ .finding = psk_copy_diagnostic(log->arena, finding) });
    if (finding->severity == PSK_ERROR)
        log->worst = psk_worse_code(log->worst, PSK_HAS_ERRORS);
}

static psk_point_in_file point_of(psk_position position)
{
    return (psk_point_in_file){ position.offset, position.line, position.column };
}

psk_finding psk_public_finding(const psk_diagnostic *finding, psk_edit *edit)
{
    const psk_fix *fix = &finding->fix;

    *edit = (psk_edit){ point_of(fix->start), point_of(fix->end), fix->text,
                        fix->safety == PSK_SAFE_FIX };
    return (psk_finding){ .path = finding->path,
                          .line = finding->start.line,
                          .column = finding->start.column,
                          .severity = finding->severity,
                          .rule = psk_rules[finding->rule].name,
                          .message = finding->message,
                          .help = finding->help,
                          .file = finding->file,
                          .start = point_of(finding->start),
                          .end = point_of(finding->end),
                          .used_by = finding->used_by,
                          .excerpt = finding->excerpt,
                          .caret = finding->caret,
                          .caret_width = finding->caret_width,
                          .fix = fix->safety == PSK_NO_FIX ? NULL : edit };
}
