#include "project/config.h"

#include "convert/formats.h"
#include "diag/limits.h"
#include "fs/path.h"
#include "shared/encoding.h"
#include "shared/values.h"
#include "syntax/json_reader.h"

#include <errno.h>
#include <math.h>

/* clang-format off */
static const psk_field budget_fields[2 * PSK_MEASURE_COUNT] = {
    [PSK_PARTICLES] = { "particles", PSK_TYPE_NUMBER, PSK_HAS_MIN, .help = "The most particles at once, children included." },
    [PSK_OVERDRAW] = { "overdraw", PSK_TYPE_NUMBER, PSK_HAS_MIN, .help = "The largest total area of the sprites alive at once, in square units." },
    [PSK_MEASURE_COUNT + PSK_PARTICLES] = { "skill_particles", PSK_TYPE_NUMBER, PSK_HAS_MIN, .help = "The most particles of all the effects of one skill together." },
    [PSK_MEASURE_COUNT + PSK_OVERDRAW] = { "skill_overdraw", PSK_TYPE_NUMBER, PSK_HAS_MIN, .help = "The most overdraw of all the effects of one skill together." },
};

static const psk_field config_fields[] = {
    { "$schema", PSK_TYPE_TEXT, .help = "Where an editor finds this file's schema." },
    { "engine", PSK_TYPE_CHOICE, .fallback = "auto", .choices = psk_engine_names, .help = "As --engine." },
    { "root", PSK_TYPE_JSON,
      .help = "Either true, to inherit nothing from the configurations above this one; or the techtree or asset root, as a path from this file's folder. Unlike --root, that path does not widen the boundary." },
    { "baseline", PSK_TYPE_TEXT, .help = "As --baseline. The path starts from this file's folder." },
    { "exclude", PSK_TYPE_JSON, .help = "Globs of the files and folders not to report on." },
    { "rules", PSK_TYPE_JSON, .help = "For each rule name: off, note, warning, error or default." },
    { "budget", PSK_TYPE_GROUP, .members = PSK_FIELDS(budget_fields), .help = "The most that one use of an effect, or one skill of a unit, may cost." },
    { "overrides", PSK_TYPE_JSON, .help = "A list of objects, each of which sets rules for some files. A later one wins." },
};

static const psk_field override_fields[] = {
    { "files", PSK_TYPE_JSON, PSK_REQUIRED, .help = "Globs of the files that it is for." },
    { "rules", PSK_TYPE_JSON, PSK_REQUIRED, .help = "The severities in those files." },
};
/* clang-format on */

const psk_fields psk_config_fields = PSK_FIELDS(config_fields);
const psk_fields psk_override_fields = PSK_FIELDS(override_fields);

static bool check_keys(psk_checker *c, const psk_node *object, psk_fields fields)
{
    if (!psk_expect_json(c, "this", object, PSK_NODE_OBJECT))
        return false;
    psk_check_json_duplicates(c, object, PSK_ERROR);
    PSK_EACH_CHILD (node, object) {
        const psk_field *field = psk_field_named(fields, node->name);
        const psk_field *closest = psk_closest_field(fields, node->name);

        if (!field)
            psk_did_you_mean(psk_report(&c->out, PSK_RULE_UNKNOWN_FIELD, psk_at_name(node),
                                        "there is no setting called %.60s", node->name),
                             closest ? closest->name : NULL);
        else if (field->type != PSK_TYPE_JSON && field->type != PSK_TYPE_GROUP)
            psk_check_json_scalar(c, field, field->name, node);
    }
    PSK_EACH_FIELD (field, fields)
        if ((field->flags & PSK_REQUIRED) && !psk_member(object, field->name))
            psk_report(&c->out, PSK_RULE_MISSING_FIELD, psk_at_value(object), "this needs \"%s\"",
                       field->name);
    return true;
}

static void read_globs(psk_checker *c, const psk_node *list, psk_strings *globs)
{
    if (list && psk_expect_json(c, list->name, list, PSK_NODE_ARRAY))
        PSK_EACH_CHILD (glob, list)
            if (psk_expect_json(c, "a glob", glob, PSK_NODE_STRING))
                PSK_PUSH(c->arena, *globs, glob->text);
}

static void read_levels(psk_checker *c, const psk_node *rules, psk_level *levels)
{
    static const psk_field level = { "", PSK_TYPE_CHOICE, .choices = psk_level_names };

    if (!rules || !psk_expect_json(c, rules->name, rules, PSK_NODE_OBJECT))
        return;
    PSK_EACH_CHILD (node, rules) {
        psk_rule_id rule = psk_rule_named(node->name);

        if (rule == PSK_RULE_COUNT)
            psk_did_you_mean(psk_report(&c->out, PSK_RULE_UNKNOWN_RULE, psk_at_name(node),
                                        "there is no rule called %.60s", node->name),
                             psk_closest_rule(node->name));
        else if (psk_check_json_scalar(c, &level, node->name, node))
            levels[rule] = psk_equal(node->text, "default")
                               ? (psk_level)psk_index_of(
                                     psk_level_names, psk_severity_names[psk_rules[rule].severity])
                               : (psk_level)psk_index_of(psk_level_names, node->text);
    }
}

/* Links are resolved in its folder only, since the file's paths start from where it is named. */
static const char *read_path(const psk_checker *c, const psk_config *config, const psk_node *node)
{
    psk_arena *arena = c->arena;

    if (!node || node->kind != PSK_NODE_STRING)
        return NULL;

    const char *path =
        psk_is_absolute(node->text) ? node->text : psk_join(arena, config->folder, node->text);

    return psk_join(arena, psk_real_path(arena, &c->host.fs, psk_folder_of(arena, path)),
                    psk_name_of(path));
}

static double read_limit(const psk_node *budget, const psk_field *field)
{
    const psk_node *most = psk_member(budget, field->name);

    return most ? most->number : INFINITY;
}

static psk_budget *read_budget(psk_checker *c, const psk_node *object)
{
    if (!object || !psk_expect_json(c, object->name, object, PSK_NODE_OBJECT) || !object->first)
        return NULL;

    psk_budget *budget = PSK_NEW(c->arena, psk_budget);

    check_keys(c, object, (psk_fields)PSK_FIELDS(budget_fields));
    for (size_t i = 0; i < PSK_MEASURE_COUNT; i++) {
        budget->most[i] = read_limit(object, &budget_fields[i]);
        budget->most_for_skill[i] = read_limit(object, &budget_fields[PSK_MEASURE_COUNT + i]);
    }
    return budget;
}

static void read_config(psk_checker *c, const psk_node *root, psk_config *config)
{
    const psk_node *engine = psk_member(root, "engine");
    const psk_node *folder = psk_member(root, "root");
    const psk_node *overrides = psk_member(root, "overrides");

    if (engine && psk_index_of(psk_engine_names, engine->text) >= 0)
        config->engine = (psk_engine)psk_index_of(psk_engine_names, engine->text);
    config->gives_engine = engine != NULL;
    if (folder && folder->kind == PSK_NODE_BOOL) {
        config->stands_alone = folder->number != 0;
    } else if (folder &&
               psk_expect_json(c, "root, unless it is true or false,", folder, PSK_NODE_STRING)) {
        config->root = psk_real_path(c->arena, &c->host.fs,
                                     psk_is_absolute(folder->text)
                                         ? folder->text
                                         : psk_join(c->arena, config->folder, folder->text));
        if (!psk_is_folder(&c->host.fs, config->root))
            psk_report(&c->out, PSK_RULE_MISSING_FILE, psk_at_value(folder),
                       "there is no such folder");
    }
    config->baseline = read_path(c, config, psk_member(root, "baseline"));
    read_globs(c, psk_member(root, "exclude"), &config->excluded);
    read_levels(c, psk_member(root, "rules"), config->levels);
    config->budget = read_budget(c, psk_member(root, "budget"));
    if (!overrides || !psk_expect_json(c, overrides->name, overrides, PSK_NODE_ARRAY))
        return;
    PSK_EACH_CHILD (node, overrides) {
        psk_override override = { 0 };

        if (!check_keys(c, node, psk_override_fields))
            continue;
        read_globs(c, psk_member(node, "files"), &override.files);
        read_levels(c, psk_member(node, "rules"), override.levels);
        PSK_PUSH(c->arena, config->overrides, override);
    }
}

psk_config *psk_load_config(psk_arena *arena, const psk_fs *fs, const char *path,
                            const char *shown_path)
{
    psk_config *config = PSK_NEW(arena, psk_config);
    psk_checker c = psk_checker_new(arena, (psk_host){ .formats = psk_formats, .fs = *fs });
    psk_diagnostics findings = { 0 };
    psk_content content;
    int error = psk_fetch_content(&c, path, &content);

    config->folder = psk_folder_of(arena, path);
    config->baseline_fs = fs;
    if (error || content.whole_size > PSK_MAX_FILE_SIZE) {
        PSK_PUSH(arena, config->errors,
                 psk_sprintf(arena, "%s: %s", shown_path, psk_file_error(error ? error : EFBIG)));
        return config;
    }

    psk_document *document = psk_blank_document(&c, path, content);

    if (strlen(content.bytes) < content.size)
        psk_report_encoding(&c, document);
    else
        psk_read_json(&c.out, document);
    if (document->root && check_keys(&c, document->root, psk_config_fields))
        read_config(&c, document->root, config);
    psk_detach(&c.out, arena, &findings);
    PSK_EACH (item, findings)
        PSK_PUSH(arena, config->errors,
                 psk_sprintf(arena, "%s:%zu:%zu: %s%s%s", shown_path, (*item)->start.line,
                             (*item)->start.column, (*item)->message, (*item)->help ? "; " : "",
                             (*item)->help ? (*item)->help : ""));
    return config;
}

static void inherit_budget(psk_budget *budget, const psk_budget *outer)
{
    for (size_t i = 0; i < PSK_MEASURE_COUNT; i++) {
        if (isinf(budget->most[i]))
            budget->most[i] = outer->most[i];
        if (isinf(budget->most_for_skill[i]))
            budget->most_for_skill[i] = outer->most_for_skill[i];
    }
}

void psk_inherit_config(psk_config *config, const psk_config *outer)
{
    config->outer = outer;
    if (!config->gives_engine)
        config->engine = outer->engine;
    if (!config->root)
        config->root = outer->root;
    if (!config->baseline) {
        config->baseline = outer->baseline;
        config->baseline_fs = outer->baseline_fs;
    }
    if (!config->budget)
        config->budget = outer->budget;
    else if (outer->budget)
        inherit_budget(config->budget, outer->budget);
}

bool psk_globs_match(const psk_strings *globs, const char *folder, const char *path)
{
    const char *below = globs->count > 0 ? psk_below(folder, path) : NULL;

    PSK_EACH (glob, *globs)
        if (psk_glob_matches(*glob, below ? below : psk_without_root(path)) ||
            (**glob == '/' && psk_glob_matches(*glob, psk_without_root(path))))
            return true;
    return false;
}

psk_engine psk_asked_engine(const psk_config *config, const psk_options *options)
{
    return options->engine_given || !config ? options->engine : config->engine;
}

static void lay_levels(psk_level *levels, const psk_level *over)
{
    for (size_t rule = 0; rule < PSK_RULE_COUNT; rule++)
        if (over[rule])
            levels[rule] = over[rule];
}

static void apply_config(psk_level *levels, const psk_config *config, const char *path)
{
    if (!config)
        return;
    apply_config(levels, config->outer, path);
    lay_levels(levels, config->levels);
    PSK_EACH (override, config->overrides)
        if (psk_globs_match(&override->files, config->folder, path))
            lay_levels(levels, override->levels);
}

const psk_level *psk_levels_for(psk_arena *arena, const psk_config *config,
                                const psk_options *options, const char *path)
{
    if (!config && !options->has_selection &&
        !memchr(options->ignored, true, sizeof options->ignored))
        return NULL;

    psk_level *levels = PSK_ARRAY(arena, psk_level, PSK_RULE_COUNT);

    apply_config(levels, config, path);
    for (size_t rule = 0; rule < PSK_RULE_COUNT; rule++) {
        if (options->selected[rule] && levels[rule] == PSK_LEVEL_OFF)
            levels[rule] = PSK_LEVEL_DEFAULT;
        if (options->ignored[rule] || (options->has_selection && !options->selected[rule]))
            levels[rule] = PSK_LEVEL_OFF;
    }
    return levels;
}
