/* SARIF 2.1.0. */
#include "pslint/pslint.h"

/* In a message, braces mark placeholders and square brackets mark links. */
static void put_message(psk_json_tree json, const char *key, const char *text)
{
    psk_text escaped = { .arena = json.arena };

    for (const char *c = text; *c; c++) {
        if (strchr("{}[]", *c))
            psk_put_char(&escaped, *c == '[' || *c == ']' ? '\\' : *c);
        psk_put_char(&escaped, *c);
    }
    psk_json_string(psk_json_object(json, key), "text", psk_string(&escaped));
}

static void put_rule(psk_json_tree json, const psk_rule *rule)
{
    psk_json_string(json, "id", rule->name);
    put_message(json, "shortDescription", rule->summary);
    put_message(json, "fullDescription", rule->explanation);
    put_message(
        json, "help",
        psk_sprintf(json.arena, "%s\n\nFor example:\n%s", rule->explanation, rule->example));
    psk_json_pack(json, "defaultConfiguration", "{s:s}", "level",
                  psk_severity_name(rule->severity));
}

/* Adds a list of one object, and returns that. */
static psk_json_tree sole_item(psk_json_tree json, const char *key)
{
    return psk_json_object(psk_json_array(json, key), NULL);
}

static void put_invocation(psk_json_tree json, const psk_strings *failures)
{
    psk_json_bool(json, "executionSuccessful", failures->count == 0);

    psk_json_tree list = psk_json_array(json, "toolExecutionNotifications");

    PSK_EACH (failure, *failures)
        put_message(psk_json_pack(list, NULL, "{s:s}", "level", "error"), "message", *failure);
}

static psk_json_tree frame_of(psk_arena *arena, const psk_strings *failures)
{
    static const char schema[] =
        "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
        "sarif-schema-2.1.0.json";
    psk_json_tree frame = psk_json_new(arena, "{s:s, s:s}", "$schema", schema, "version", "2.1.0");
    psk_json_tree run = sole_item(frame, "runs");
    psk_json_tree driver = psk_json_pack(psk_json_object(run, "tool"), "driver", "{s:s, s:s}",
                                         "name", "pslint", "version", psk_version());
    psk_json_tree rules = psk_json_array(driver, "rules");

    for (size_t i = 0; psk_rule_at(i); i++)
        put_rule(psk_json_object(rules, NULL), psk_rule_at(i));
    psk_json_string(run, "columnKind", "unicodeCodePoints");
    psk_json_gap(psk_json_array(run, "results"));
    put_invocation(sole_item(run, "invocations"), failures);
    return frame;
}

void pslint_begin_sarif(pslint_run *run)
{
    psk_put_json_head(&run->json, frame_of(run->out.arena, &run->failures));
}

static void put_artifact(psk_json_tree json, const psk_finding *finding)
{
    psk_json_pack(json, "artifactLocation", "{s:s}", "uri", finding->path);
}

static void put_region(psk_json_tree json, psk_point_in_file start, psk_point_in_file end)
{
    psk_json_count(json, "startLine", start.line);
    psk_json_count(json, "startColumn", start.column);
    psk_json_count(json, "endLine", end.line);
    psk_json_count(json, "endColumn", end.column);
}

static void put_change(psk_json_tree json, const psk_finding *finding)
{
    put_artifact(json, finding);

    psk_json_tree replacement = sole_item(json, "replacements");

    put_region(psk_json_object(replacement, "deletedRegion"), finding->fix->start,
               finding->fix->end);
    psk_json_string(psk_json_object(replacement, "insertedContent"), "text", finding->fix->text);
}

static void put_fix(psk_json_tree json, const psk_finding *finding)
{
    const char *help = finding->help ? finding->help : finding->message;
    const char *caution = finding->fix->is_safe ? "" : " (unsafe: check the result)";

    put_message(json, "description", psk_concat(json.arena, help, caution, ""));
    put_change(sole_item(json, "artifactChanges"), finding);
}

static void put_location(psk_json_tree json, const psk_finding *finding)
{
    put_artifact(json, finding);
    put_region(psk_json_object(json, "region"), finding->start, finding->end);
}

void pslint_add_sarif(pslint_run *run, const psk_finding *finding)
{
    psk_json_tree json = psk_json_new(run->out.arena, "{}");

    psk_json_string(json, "ruleId", finding->rule);
    psk_json_count(json, "ruleIndex", pslint_rule_index(finding->rule));
    psk_json_string(json, "level", psk_severity_name(finding->severity));
    put_message(json, "message",
                finding->help
                    ? psk_sprintf(json.arena, "%s (help: %s)", finding->message, finding->help)
                    : finding->message);
    put_location(psk_json_object(sole_item(json, "locations"), "physicalLocation"), finding);
    if (finding->fix)
        put_fix(sole_item(json, "fixes"), finding);
    psk_put_json_item(&run->json, json);
}

void pslint_end_sarif(pslint_run *run)
{
    psk_put_json_tail(&run->json, frame_of(run->out.arena, &run->failures));
}
