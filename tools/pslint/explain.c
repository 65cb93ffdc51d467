/* --list-rules and --explain. */
#include "pslint/pslint.h"

enum { WIDTH = 78 };

void pslint_list_rules(cli *c)
{
    for (size_t i = 0; i < PSK_RULE_COUNT; i++)
        cli_print(c, psk_sprintf(c->arena, "%-19s %-8s %s\n", psk_rules[i].name,
                                 psk_severity_names[psk_rules[i].severity], psk_rules[i].summary));
}

static void put_wrapped(psk_text *out, const char *text)
{
    while (*text) {
        size_t size = strlen(text);

        if (size > WIDTH)
            for (size = WIDTH; text[size] != ' ';)
                size--;
        psk_putf(out, "%.*s\n", (int)size, text);
        text += size + (text[size] == ' ');
    }
}

void pslint_explain(cli *c, const char *name)
{
    psk_rule_id id = psk_rule_named(name);
    psk_text out = { .arena = c->arena };

    if (id == PSK_RULE_COUNT)
        cli_usage_error(c, "%s", psk_unknown_rule(c->arena, name));

    const psk_rule *rule = &psk_rules[id];

    psk_putf(&out, "%s (%s)\n\n%s\n\n", rule->name, psk_severity_names[rule->severity],
             rule->summary);
    put_wrapped(&out, rule->explanation);
    psk_putf(&out, "\nFor example:\n\n    %s\n",
             psk_replace(c->arena, rule->example, "\n", "\n    "));
    cli_print(c, psk_string(&out));
}
