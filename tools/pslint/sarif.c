/* SARIF 2.1.0. */
#include "pslint/pslint.h"

#include "core/path.h"

/* In a message, braces mark placeholders and square brackets mark links. */
static void put_message(psk_json *json, const char *key, const char *text)
{
    psk_text escaped = { .arena = json->out->arena };

    for (const char *c = text; *c; c++) {
        if (strchr("{}[]", *c))
            psk_put_char(&escaped, *c == '[' || *c == ']' ? '\\' : *c);
        psk_put_char(&escaped, *c);
    }
    psk_json_object(json, key);
    psk_json_string(json, "text", psk_string(&escaped));
    psk_json_end_object(json);
}

#include <pskit.h>

static void put_rule(psk_json *json, const psk_rule *rule)
{
    psk_json_object(json, NULL);
    psk_json_string(json, "id", rule->name);
    put_message(json, "shortDescription", rule->summary);
    put_message(json, "fullDescription", rule->explanation);
    put_message(
        json, "help",
        psk_sprintf(json->out->arena, "%s\n\nFor example:\n%s", rule->explanation, rule->example));
    psk_json_object(json, "defaultConfiguration");
    psk_json_string(json, "level", psk_severity_names[rule->severity]);
    psk_json_end_object(json);
    psk_json_end_object(json);
}

void pslint_begin_sarif(pslint_run *run)
{
    psk_json *json = &run->json;

    psk_json_object(json, NULL);
    psk_json_string(json, "$schema",
                    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
                    "sarif-schema-2.1.0.json");
    psk_json_string(json, "version", "2.1.0");
    psk_json_array(json, "runs");
    psk_json_object(json, NULL);
    psk_json_object(json, "tool");
    psk_json_object(json, "driver");
    psk_json_string(json, "name", "pslint");
    psk_json_string(json, "version", psk_version());
    psk_json_array(json, "rules");
    for (size_t i = 0; i < PSK_RULE_COUNT; i++)
        put_rule(json, &psk_rules[i]);
    psk_json_end_array(json);
    psk_json_end_object(json);
    psk_json_end_object(json);
    psk_json_string(json, "columnKind", "unicodeCodePoints");
    psk_json_array(json, "results");
}

static void put_artifact(psk_json *json, const char *path)
{
    psk_text uri = { .arena = json->out->arena };

    psk_put(&uri, *path == '/' ? "file://" : "");
    for (const char *c = psk_normalize(uri.arena, path); *c; c++) {
        if (psk_is_word(*c) || strchr("/-.~", *c))
            psk_put_char(&uri, *c);
        else
            psk_putf(&uri, "%%%02X", (unsigned char)*c);
    }
    psk_json_object(json, "artifactLocation");
    psk_json_string(json, "uri", psk_string(&uri));
    psk_json_end_object(json);
}

static void put_region(psk_json *json, const char *key, psk_position start, psk_position end)
{
    psk_json_object(json, key);
    psk_json_count(json, "startLine", start.line);
    psk_json_count(json, "startColumn", start.column);
    psk_json_count(json, "endLine", end.line);
    psk_json_count(json, "endColumn", end.column);
    psk_json_end_object(json);
}

static void put_fix(psk_json *json, const psk_diagnostic *finding)
{
    const char *help = finding->help ? finding->help : finding->message;

    psk_json_array(json, "fixes");
    psk_json_object(json, NULL);
    put_message(
        json, "description",
        psk_sprintf(json->out->arena, "%s%s", help,
                    finding->fix.safety == PSK_SAFE_FIX ? "" : " (unsafe: check the result)"));
    psk_json_array(json, "artifactChanges");
    psk_json_object(json, NULL);
    put_artifact(json, finding->path);
    psk_json_array(json, "replacements");
    psk_json_object(json, NULL);
    put_region(json, "deletedRegion", finding->fix.start, finding->fix.end);
    psk_json_object(json, "insertedContent");
    psk_json_string(json, "text", finding->fix.text);
    psk_json_end_object(json);
    for (int level = 0; level < 3; level++) {
        psk_json_end_object(json);
        psk_json_end_array(json);
    }
}

void pslint_add_sarif(pslint_run *run, const psk_diagnostic *finding)
{
    psk_json *json = &run->json;

    psk_json_object(json, NULL);
    psk_json_string(json, "ruleId", psk_rules[finding->rule].name);
    psk_json_count(json, "ruleIndex", finding->rule);
    psk_json_string(json, "level", psk_severity_names[finding->severity]);
    put_message(json, "message",
                finding->help ? psk_sprintf(json->out->arena, "%s (help: %s)", finding->message,
                                            finding->help)
                              : finding->message);
    psk_json_array(json, "locations");
    psk_json_object(json, NULL);
    psk_json_object(json, "physicalLocation");
    put_artifact(json, finding->path);
    put_region(json, "region", finding->start, finding->end);
    psk_json_end_object(json);
    psk_json_end_object(json);
    psk_json_end_array(json);
    if (finding->fix.safety != PSK_NO_FIX)
        put_fix(json, finding);
    psk_json_end_object(json);
}

void pslint_end_sarif(pslint_run *run)
{
    for (int level = 0; level < 2; level++) {
        psk_json_end_array(&run->json);
        psk_json_end_object(&run->json);
    }
}
