/* CSV, with a row for each emitter, or for each moment of a simulation. */
#include "psdump/psdump.h"

#include "base/number.h"

#include <math.h>

/* A spreadsheet takes text that starts with one of these for a formula, unless ' comes first. */
void psdump_put_csv_text(psk_text *out, const char *text)
{
    const char *safe = psk_printable(out->arena, text);
    const char *guard = *safe && strchr("=+-@", *safe) ? "'" : "";

    if (*guard || strpbrk(safe, ",\";"))
        psk_putf(out, "\"%s%s\"", guard, psk_replace(out->arena, safe, "\"", "\"\""));
    else
        psk_put(out, safe);
}

static void put_numbers(psk_text *out, const double *numbers, size_t count, int digits)
{
    for (size_t i = 0; i < count; i++) {
        psk_put_char(out, ',');
        psk_put(out, numbers && isfinite(numbers[i]) ? psk_digits(numbers[i], digits).text : "");
    }
}

static size_t columns_of(const psk_property *property)
{
    return property->form == PSK_AS_NUMBERS ? property->width : 1;
}

/* No column ever moves, so the parameters that came after psjson 2 follow the two lists. */
static bool follows_lists(const psk_property *property)
{
    return property->since > 2;
}

static void put_names(psk_text *out, bool after_lists)
{
    psk_property property;

    for (size_t index = 0; psk_property_at(index, &property); index++) {
        size_t count = columns_of(&property);
        const char *parts = count == 3 ? "xyz" : "rgba";

        if (follows_lists(&property) != after_lists)
            continue;
        for (size_t i = 0; i < count; i++) {
            psk_putf(out, ",%s", property.name);
            if (count > 1)
                psk_putf(out, "_%c", parts[i]);
        }
    }
}

void psdump_put_csv_header(psk_text *out, bool for_samples)
{
    if (for_samples) {
        psk_put(out,
                "path,time,alive,centre_x,centre_y,centre_z,spread,size,red,green,blue,alpha\n");
        return;
    }
    psk_put(out, "path,child,format,kind,alive,total_duration,reach");
    put_names(out, false);
    psk_put(out, ",used_by,ignored");
    put_names(out, true);
    psk_put_char(out, '\n');
}

void psdump_put_csv_list(psk_text *out, const char *const *items, size_t count)
{
    psk_text list = { .arena = out->arena };

    for (size_t i = 0; i < count; i++)
        psk_putf(&list, "%s%s", i > 0 ? ";" : "", items[i]);
    psk_put_char(out, ',');
    psdump_put_csv_text(out, psk_string(&list));
}

static void put_value(psk_text *out, const psk_property *property)
{
    const psk_datum *value = psdump_value_of(property);

    if (!value || property->form == PSK_AS_NUMBERS) {
        put_numbers(out, value ? value->numbers : NULL, columns_of(property), PSK_DIGITS_STORED);
        return;
    }
    psk_put_char(out, ',');
    psdump_put_csv_text(out, property->form == PSK_AS_PATH ? value->text : value->exact);
}

void psdump_put_csv(psk_text *out, const psk_inspection *effect, const psk_details *details)
{
    psk_summary summary = psdump_summary_of(out->arena, details);
    psk_strings ignored = { 0 };

    psdump_put_csv_text(out, effect->path);
    psk_put_char(out, ',');
    psdump_put_csv_text(out, details->child);
    psk_putf(out, ",%s,%s", details->format ? details->format : "",
             details->kind ? details->kind : "");
    put_numbers(out, (const double[]){ summary.alive, summary.duration, summary.reach }, 3,
                PSK_DIGITS_DERIVED);
    for (size_t i = 0; i < details->parameter_count; i++) {
        if (!follows_lists(&details->parameters[i]))
            put_value(out, &details->parameters[i]);
        if (details->parameters[i].ignored)
            PSK_PUSH(out->arena, ignored, details->parameters[i].name);
    }
    psdump_put_csv_list(out, effect->used_by, *details->child ? 0 : effect->used_by_count);
    psdump_put_csv_list(out, ignored.items, ignored.count);
    for (size_t i = 0; i < details->parameter_count; i++)
        if (follows_lists(&details->parameters[i]))
            put_value(out, &details->parameters[i]);
    psk_put_char(out, '\n');
    for (size_t i = 0; i < details->child_count; i++)
        if (details->children[i].details)
            psdump_put_csv(out, effect, details->children[i].details);
}

void psdump_put_sample_csv(psk_text *out, const psk_inspection *effect)
{
    for (size_t i = 0; i < effect->sample_count; i++) {
        const psk_sample *s = &effect->samples[i];
        const double figures[] = { s->time,      s->alive,  s->centre[0], s->centre[1],
                                   s->centre[2], s->spread, s->size };

        psdump_put_csv_text(out, effect->path);
        put_numbers(out, figures, PSK_COUNT(figures), PSK_DIGITS_DERIVED);
        put_numbers(out, s->color, PSK_COUNT(s->color), PSK_DIGITS_DERIVED);
        psk_put_char(out, '\n');
    }
}
