/* --list-rules and --explain. */
#include "base/spelling.h"
#include "pslint/pslint.h"

enum { WIDTH = 78 };

size_t pslint_rule_index(const char *name)
{
    size_t index = 0;

    while (psk_rule_at(index) && !psk_equal(psk_rule_at(index)->name, name))
        index++;
    return index;
}

void pslint_list_rules(cli *c)
{
    const psk_rule *rule;

    for (size_t i = 0; (rule = psk_rule_at(i)); i++)
        cli_print(c, psk_sprintf(c->arena, "%-19s %-8s %s\n", rule->name,
                                 psk_severity_name(rule->severity), rule->summary));
}

static _Noreturn void refuse_rule(cli *c, const char *name)
{
    psk_speller speller = { .typed = name };

    for (size_t i = 0; psk_rule_at(i); i++)
        psk_spell(&speller, psk_rule_at(i)->name);
    if (speller.best)
        cli_usage_error(c, "there is no rule called %s; did you mean %s?", name, speller.best);
    cli_usage_error(c, "there is no rule called %s; --list-rules shows them", name);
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
    const psk_rule *rule = psk_rule_at(pslint_rule_index(name));
    psk_text out = { .arena = c->arena };

    if (!rule)
        refuse_rule(c, name);
    psk_putf(&out, "%s (%s)\n\n%s\n\n", rule->name, psk_severity_name(rule->severity),
             rule->summary);
    put_wrapped(&out, rule->explanation);
    psk_putf(&out, "\nFor example:\n\n    %s\n",
             psk_replace(c->arena, rule->example, "\n", "\n    "));
    cli_print(c, psk_string(&out));
}
