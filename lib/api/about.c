/* The rules and the formats that the library has. */
#include <pskit.h>

#include "convert/formats.h"
#include "diag/rules.h"

const psk_rule *psk_rule_at(size_t index)
{
    return index < PSK_RULE_COUNT ? &psk_rules[index] : NULL;
}

bool psk_format_at(size_t index, psk_format_info *info)
{
    psk_format_list format = psk_formats;

    for (; *format && index > 0; index--)
        format++;
    if (*format && info)
        *info = (psk_format_info){ (*format)->name, (*format)->alias, (*format)->extension,
                                   psk_can_read(*format) };
    return *format != NULL;
}

const char *psk_severity_name(psk_severity severity)
{
    return (unsigned)severity < PSK_SEVERITY_COUNT ? psk_severity_names[severity] : NULL;
}
