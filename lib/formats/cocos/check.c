/* Checks a plist or a pex. */
#include "formats/cocos/cocos.h"

void cocos_check(psk_checker *c, const psk_use *use)
{
    const cocos_file *file = use->document->syntax;

    if (!file->top)
        psk_report(&c->out, PSK_RULE_NOT_AN_EFFECT, psk_at_name(use->document->root),
                   "an effect is a <plist> that holds one <dict>, and this file has none");
}
