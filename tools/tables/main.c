/* Prints the field tables, the rules and the tools' options as JSON. scripts/generate makes the
 * schemas and the manual's reference sections from that. It is not installed. */
#include "base/json_writer.h"
#include "common/cli.h"
#include "diag/limits.h"
#include "formats/empeld/empeld.h"
#include "formats/psjson/psjson.h"
#include "project/project.h"
#include "shared/psjson_version.h"

#include <math.h>

static void put_words(psk_json_tree json, const char *key, const char *const *words)
{
    if (!words)
        return;

    psk_json_tree list = psk_json_array(json, key);

    for (; *words; words++)
        psk_json_string(list, NULL, *words);
}

static void put_bits(psk_json_tree json, const char *key, unsigned bits, const char *const *names)
{
    psk_json_tree list = psk_json_array(json, key);

    for (size_t i = 0; names[i]; i++)
        if (bits & PSK_BIT(i))
            psk_json_string(list, NULL, names[i]);
}

static void put_fields(psk_json_tree parent, const char *key, psk_fields fields);

static void put_choice_versions(psk_json_tree json, const psk_field *field)
{
    for (size_t i = 0; field->choices && field->choices[i]; i++)
        psk_json_number(json, field->choices[i], psjson_version_of_choice(field, i));
}

static void put_engines(psk_json_tree list)
{
    for (psk_engine engine = PSK_AUTO; engine < PSK_ENGINE_COUNT; engine++)
        psk_json_pack(list, NULL, "{s:s,s:s,s:i}", "name", psk_engine_names[engine], "title",
                      psk_engine_titles[engine], "since", psjson_version_of_engine(engine));
}

static void put_field(psk_json_tree json, const psk_field *field, psk_fields members)
{
    static const char *const types[] = {
        [PSK_TYPE_GROUP] = "group",
        [PSK_TYPE_NUMBER] = "number",
        [PSK_TYPE_INTEGER] = "integer",
        [PSK_TYPE_BOOL] = "bool",
        [PSK_TYPE_CHOICE] = "choice",
        [PSK_TYPE_TEXT] = "text",
        [PSK_TYPE_PATH] = "path",
        [PSK_TYPE_VECTOR] = "vector",
        [PSK_TYPE_COLOR] = "color",
        [PSK_TYPE_CURVE] = "curve",
        [PSK_TYPE_COLOR_CURVE] = "color-curve",
        [PSK_TYPE_LINES] = "lines",
        [PSK_TYPE_FLIPBOOKS] = "flipbooks",
        [PSK_TYPE_JSON] = "json",
    };
    static const struct {
        unsigned bit;
        const char *name;
    } flags[] = { { PSK_REQUIRED, "required" },
                  { PSK_IS_ASSUMED, "assumed" },
                  { PSK_IS_ATTRIBUTE, "attribute" },
                  { PSK_REPEATS, "repeats" },
                  { PSK_DOCUMENT_ONLY, "document_only" } };

    psk_json_string(json, "name", field->name);
    psk_json_string(json, "type", types[field->type]);
    for (size_t i = 0; i < PSK_COUNT(flags); i++)
        psk_json_bool(json, flags[i].name, field->flags & flags[i].bit);
    psk_json_bool(json, "unlimited", isinf(field->plain));
    psk_json_number(json, "plain", field->plain);
    psk_json_number(json, "min", field->flags & PSK_HAS_MIN ? field->min : NAN);
    psk_json_number(json, "max", field->flags & PSK_HAS_MAX ? field->max : NAN);
    psk_json_number(json, "since", field->since);
    psk_json_optional(json, "fallback", field->fallback);
    psk_json_optional(json, "unit", field->unit);
    psk_json_optional(json, "help", field->help);
    psk_json_optional(json, "param", field->param ? psk_params[field->param].name : NULL);
    psk_json_optional(json, "key", field->key);
    psk_json_optional(json, "when", field->when);
    put_words(json, "choices", field->choices);
    put_choice_versions(psk_json_object(json, "choices_since"), field);
    put_bits(json, "engines", field->engines, psk_engine_titles);
    put_bits(json, "kinds", field->kinds, psk_kind_names);
    put_fields(json, "members", members);
}

static void put_fields(psk_json_tree parent, const char *key, psk_fields fields)
{
    psk_json_tree list = psk_json_array(parent, key);

    PSK_EACH_FIELD (field, fields)
        put_field(psk_json_object(list, NULL), field, field->members);
}

static void put_parameters(psk_json_tree list)
{
    PSK_EACH_FIELD (group, psk_param_groups)
        put_field(psk_json_object(list, NULL), group, psk_params_in(list.arena, group));
}

static void put_format(psk_json_tree json, const psk_format *format)
{
    psk_json_number(json, "since", psjson_version_of_format(format));
    psk_json_bool(json, "keeps_any_key", format->keeps_any_key);
    psk_json_string(json, "former_name", format->former_name ? format->former_name : "");
    put_fields(json, "fields", format->fields);
    put_fields(json, "extras", format->extras);

    psk_json_tree assumptions = psk_json_object(json, "assumptions");

    for (const psk_assumption *assumption = format->assumptions; assumption && assumption->name;
         assumption++)
        psk_json_string(assumptions, assumption->name, assumption->choice);
}

static void put_options(psk_json_tree parent, const char *key, const cli_option *option)
{
    psk_json_tree list = psk_json_array(parent, key);

    for (; option->name; option++) {
        psk_json_tree json = psk_json_object(list, NULL);

        psk_json_string(json, "name", option->name);
        psk_json_string(json, "letter", (const char[]){ option->letter, '\0' });
        psk_json_optional(json, "argument", option->argument);
        psk_json_string(json, "help", cli_help_of(json.arena, option));
        put_words(json, "choices", option->choices);
    }
}

static void put_rules(psk_json_tree list)
{
    for (const psk_rule *rule = psk_rules; rule < psk_rules + PSK_RULE_COUNT; rule++) {
        psk_json_tree json = psk_json_object(list, NULL);

        psk_json_string(json, "name", rule->name);
        psk_json_string(json, "severity", psk_severity_names[rule->severity]);
        psk_json_string(json, "summary", rule->summary);
        psk_json_string(json, "explanation", rule->explanation);
        psk_json_optional(json, "example_format", rule->example_format);
        psk_json_string(json, "example", rule->example);
    }
}

static void put_limits(psk_json_tree json)
{
    psk_json_count(json, "The size of a file, in MiB", PSK_MAX_FILE_SIZE >> 20);
    psk_json_count(json, "The size of an image that psconv or psview reads, in MiB",
                   PSK_MAX_IMAGE_SIZE >> 20);
    psk_json_count(json, "Pixels on a side of an image that they decode, as its header gives them",
                   PSK_MAX_IMAGE_SIDE);
    psk_json_count(json, "Nesting of elements, values, blocks or brackets", PSK_MAX_NESTING);
    psk_json_count(
        json,
        "Elements, attributes, values or words in a file, and in all the children of an effect",
        PSK_MAX_NODES);
    psk_json_count(json, "The depth of child effects", PSK_MAX_CHILD_DEPTH);
    psk_json_count(json, "The total number of an effect's children", PSK_MAX_CHILDREN);
    psk_json_count(json, "Systems in a scene", PSK_MAX_SYSTEMS);
    psk_json_count(json, "Unknown keys in a PixiJS emitter", PSK_MAX_UNKNOWN_KEYS);
    psk_json_count(json, "Points in a graph", PSK_MAX_GRAPH_POINTS);
    psk_json_count(json, "Points in all the lines of a chain", PSK_MAX_LINE_POINTS);
    psk_json_count(json, "Frames in all the flipbooks of an effect, and the count of one frame",
                   PSK_MAX_FRAMES);
    psk_json_count(json,
                   "Evaluation steps for one method of a script; past it the method is kept as "
                   "text, with a note",
                   PSK_MAX_STEPS);
    psk_json_count(json, "Findings of each severity shown for one file", PSK_MAX_FINDINGS);
    psk_json_count(json, "Syntax errors in one XML file, after which the rest is not read",
                   PSK_MAX_SYNTAX_ERRORS);
    psk_json_count(json, "Particles alive in one simulation; past it each stands for several",
                   PSK_MAX_PARTICLES);
    psk_json_count(json, "Ticks in one step of a simulation; the rest of the step is not played",
                   PSK_MAX_TICKS);
    psk_json_count(json, "Updates of particles in one such step", PSK_MAX_UPDATES);
}

static void work(cli *c, void *settings)
{
    const cli_tool *tools[] = { &pslint_tool, &psconv_tool, &psdump_tool, &psedit_tool,
                                &psview_tool };
    psk_text out = { .arena = c->arena };
    psk_json_tree json = psk_json_new(c->arena, "{}");
    psk_json_tree formats = psk_json_object(json, "formats");

    (void)settings;
    for (const psk_format *const *format = psk_formats; *format; format++)
        if (psk_can_read(*format))
            put_format(psk_json_object(formats, (*format)->name), *format);

    psk_json_tree targets = psk_json_array(json, "targets");

    for (const psk_format *const *format = psk_formats; *format; format++)
        psk_json_string(targets, NULL, (*format)->name);
    put_parameters(psk_json_array(json, "parameters"));
    put_fields(json, "child", psjson_child_fields);
    put_fields(json, "curve", psjson_curve_fields);
    put_fields(json, "flipbook", psjson_flipbook_fields);
    put_fields(json, "frame", psjson_frame_fields);
    put_engines(psk_json_array(json, "engines"));
    put_fields(json, "particle", empeld_particle_fields);
    put_fields(json, "methods", empeld_methods);
    put_fields(json, "config", psk_config_fields);
    put_fields(json, "override", psk_override_fields);
    put_rules(psk_json_array(json, "rules"));
    put_words(json, "levels", psk_level_names);
    put_limits(psk_json_object(json, "limits"));

    psk_json_tree options = psk_json_object(json, "options");

    for (size_t i = 0; i < PSK_COUNT(tools); i++)
        put_options(options, tools[i]->name, tools[i]->options);

    psk_json_tree commands = psk_json_array(psk_json_object(json, "commands"), psedit_tool.name);

    for (const cli_command *command = psedit_tool.commands; command->name; command++)
        psk_json_string(commands, NULL, command->name);
    put_options(json, "common_options", cli_common_options);
    psk_put_json(&(psk_json){ .out = &out, .rows_of_text = true }, json);
    cli_print(c, psk_string(&out));
}

int main(int argc, char **argv)
{
    static const cli_option none[] = { { 0 } };
    static const cli_tool tool = { "tables", "", "Prints pskit's tables as JSON.", "  tables\n",
                                   none };

    return cli_main(&tool, argc, argv, NULL, work);
}
