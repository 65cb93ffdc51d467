#include "project/options.h"

#include "assets/image.h"
#include "base/number.h"
#include "base/text.h"
#include "convert/formats.h"
#include "fs/file.h"
#include "syntax/css_color.h"

#include <math.h>

psk_options psk_default_options(psk_arena *arena)
{
    return (psk_options){ .arena = arena, .least = PSK_WARNING, .scale = PSK_DEFAULT_SCALE };
}

static const char *choose(const psk_options *options, const char *const *names, const char *value,
                          int *index)
{
    *index = psk_index_of(names, value);
    return *index >= 0
               ? NULL
               : psk_sprintf(options->arena, "it takes %s", psk_list_words(options->arena, names));
}

static const char *set_engine(psk_options *options, const char *value)
{
    int index;
    const char *error = choose(options, psk_engine_names, value, &index);

    options->engine = (psk_engine)index;
    options->engine_given = true;
    return error;
}

static const char *set_from(psk_options *options, const char *value)
{
    options->from = psk_format_named(value);
    if (options->from && psk_can_read(options->from))
        return NULL;
    return psk_sprintf(options->arena, "it takes %s", psk_list_sources(options->arena));
}

static const char *set_severity(psk_options *options, const char *value)
{
    int index;
    const char *error = choose(options, psk_severity_names, value, &index);

    options->least = (psk_severity)index;
    options->severity_given = true;
    return error;
}

static const char *set_root(psk_options *options, const char *value)
{
    const psk_fs fs = psk_fs_of(options);

    if (!psk_is_folder(&fs, value))
        return "there is no such folder";
    options->root = psk_real_path(options->arena, &fs, value);
    return NULL;
}

static const char *set_texture(psk_options *options, const char *value)
{
    const psk_fs fs = psk_fs_of(options);
    const char *file = psk_real_path(options->arena, &fs, value);
    psk_arena *scratch = psk_subarena(options->arena);
    psk_content content;
    psk_image image;
    const char *fault = psk_read_image_file(scratch, &fs, file, &content);

    if (!fault)
        fault = psk_decode_image(scratch, &content, PSK_AS_SAVED, &image);
    /* It joins the boundary, which a folder that was refused must not. */
    if (!fault)
        options->texture = file;
    fault = psk_strdup(options->arena, fault);
    psk_arena_free(scratch);
    return fault;
}

static const char *set_rules(const psk_options *options, const char *value, bool *rules)
{
    while (*(value += strspn(value, ", "))) {
        const char *name = psk_strndup(options->arena, value, strcspn(value, ", "));
        psk_rule_id rule = psk_rule_named(name);
        if (rule == PSK_RULE_COUNT)
            return psk_unknown_rule(options->arena, name);
        rules[rule] = true;
        value += strlen(name);
    }
    return NULL;
}

static const char *set_select(psk_options *options, const char *value)
{
    options->has_selection = true;
    if (!options->severity_given)
        options->least = PSK_NOTE;
    return value[strspn(value, ", ")] ? set_rules(options, value, options->selected)
                                      : "it needs the name of a rule";
}

static const char *set_ignore(psk_options *options, const char *value)
{
    return set_rules(options, value, options->ignored);
}

static const char *set_exclude(psk_options *options, const char *value)
{
    PSK_PUSH(options->arena, options->excluded, psk_strdup(options->arena, value));
    return NULL;
}

static const char *set_config(psk_options *options, const char *value)
{
    options->config_path = psk_strdup(options->arena, value);
    return NULL;
}

static const char *set_jobs(psk_options *options, const char *value)
{
    double number;

    if (!*value || !psk_parse_number(value, &number) || !(number >= 0 && number <= 1e6) ||
        number != floor(number))
        return "it takes a whole number, or 0 for one thread a core";
    options->jobs = (size_t)number;
    return NULL;
}

static const char *set_factor(double *factor, const char *value)
{
    double number;

    if (!psk_parse_number(value, &number) || !(number >= 0.001 && number <= 1e6))
        return "it takes a number from 0.001 to 1000000";
    *factor = number;
    return NULL;
}

static const char *set_pixels(psk_options *options, const char *value)
{
    return set_factor(&options->scale.pixels_per_unit, value);
}

static const char *set_cycles(psk_options *options, const char *value)
{
    return set_factor(&options->scale.cycle_rate, value);
}

static const char *set_team(psk_options *options, const char *value)
{
    double color[4];

    if (!psk_parse_typed_color(options->arena, value, color) || color[3] < 1)
        return "it takes a solid CSS colour, such as blue or #2040c0";
    memcpy(options->team_color, color, sizeof options->team_color);
    options->has_team_color = true;
    return NULL;
}

static const char *switch_on(bool *flag, const char *value)
{
    *flag = true;
    return value ? "it takes no value" : NULL;
}

static const char *set_named(psk_options *options, const char *name, const char *value)
{
    static const struct {
        const char *name;
        const char *(*set)(psk_options *options, const char *value);
    } setters[] = {
        { "engine", set_engine },     { "from", set_from },
        { "severity", set_severity }, { "root", set_root },
        { "select", set_select },     { "ignore", set_ignore },
        { "exclude", set_exclude },   { "config", set_config },
        { "jobs", set_jobs },         { "pixels-per-unit", set_pixels },
        { "cycle-rate", set_cycles }, { "texture", set_texture },
        { "team", set_team },
    };

    if (psk_equal(name, "no-assets"))
        return switch_on(&options->skip_assets, value);
    if (psk_equal(name, "ignore-unknown"))
        return switch_on(&options->ignore_unknown, value);
    for (size_t i = 0; i < PSK_COUNT(setters); i++)
        if (psk_equal(setters[i].name, name))
            return value ? setters[i].set(options, value) : "it needs a value";
    return "there is no such option";
}

const char *psk_set_option(psk_options *options, const char *name, const char *value)
{
    psk_options changed = *options;
    const char *error = set_named(&changed, name, value);

    if (!error)
        *options = changed;
    return error;
}
