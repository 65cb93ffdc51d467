/* In place of shared/suggest.c. Guessing at what was meant is for pslint, and would make
 * libpskit-play a tenth larger. */
#include "shared/suggest.h"

const psk_field *psk_meant_field(psk_fields fields, const char *typed)
{
    (void)fields, (void)typed;
    return NULL;
}

void psk_suggest_share(psk_checker *c, psk_diagnostic *finding, double value)
{
    (void)c, (void)finding, (void)value;
}

void psk_suggest_choice(psk_diagnostic *finding, const char *const *choices, const psk_node *node)
{
    (void)finding, (void)choices, (void)node;
}

void psk_suggest_kind(psk_checker *c, psk_diagnostic *finding, const psk_node *node,
                      psk_node_kind kind, const char *unit)
{
    (void)c, (void)finding, (void)node, (void)kind, (void)unit;
}
