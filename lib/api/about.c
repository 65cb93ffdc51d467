/* What the library says of itself. */
#include <pskit.h>

#include "diag/rules.h"

const char *psk_version(void)
{
    return PSK_VERSION;
}

const psk_rule *psk_rule_at(size_t index)
{
    return index < PSK_RULE_COUNT ? &psk_rules[index] : NULL;
}
