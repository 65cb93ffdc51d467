/* CSV, with a row for each emitter, or for each moment of a simulation. */
#include "psdump/values.h"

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

static size_t columns_of(const psk_field *field)
{
    return field->type == PSK_TYPE_COLOR_CURVE ? 1 : psk_width_of(field->type);
}

void psdump_put_csv_header(psk_text *out, bool for_samples)
{
    if (for_samples) {
        psk_put(out,
                "path,time,alive,centre_x,centre_y,centre_z,spread,size,red,green,blue,alpha\n");
        return;
    }
    psk_put(out, "path,child,format,kind,alive,total_duration,reach");
    PSK_EACH_PARAM (param) {
        const psk_field *field = &psk_params[param];
        size_t count = columns_of(field);

        for (size_t i = 0; i < count; i++)
            psk_putf(out, ",%s%s%.*s", field->name, count > 1 ? "_" : "", count > 1,
                     &(count == 3 ? "xyz" : "rgba")[i]);
    }
    psk_put(out, ",used_by,ignored\n");
}

void psdump_put_csv_list(psk_text *out, psk_strings items)
{
    psk_text list = { .arena = out->arena };

    PSK_EACH (item, items)
        psk_putf(&list, "%s%s", item == items.items ? "" : ";", *item);
    psk_put_char(out, ',');
    psdump_put_csv_text(out, psk_string(&list));
}

static psk_strings list_ignored(const psdump_emitter *emitter)
{
    psk_strings names = { 0 };

    PSK_EACH_PARAM (param)
        if (psdump_why_ignored(emitter, param))
            PSK_PUSH(emitter->arena, names, psk_params[param].name);
    return names;
}

static void put_value(psk_text *out, const psk_field *field, const psk_value *value)
{
    bool is_number =
        field->type == PSK_TYPE_NUMBER || field->type == PSK_TYPE_INTEGER || columns_of(field) > 1;

    if (is_number || !value) {
        put_numbers(out, value ? value->n : NULL, columns_of(field), PSK_DIGITS_STORED);
        return;
    }
    psk_put_char(out, ',');
    psdump_put_csv_text(out, field->type == PSK_TYPE_PATH
                                 ? value->text
                                 : psk_show_value(out->arena, value, PSK_DIGITS_STORED));
}

void psdump_put_csv(psk_text *out, const psdump_emitter *emitter)
{
    psk_summary summary = psdump_summary_of(emitter);
    const psk_effect *stated = emitter->stated;
    psdump_emitter child;

    psdump_put_csv_text(out, emitter->file);
    psk_put_char(out, ',');
    psdump_put_csv_text(out, emitter->label);
    psk_putf(out, ",%s,%s", stated->dialect ? stated->dialect->name : "",
             stated->kind ? psk_kind_names[stated->kind] : "");
    put_numbers(out, (const double[]){ summary.alive, summary.duration, summary.reach }, 3,
                PSK_DIGITS_DERIVED);
    PSK_EACH_PARAM (param)
        put_value(out, &psk_params[param], psdump_value_of(emitter, param));
    psdump_put_csv_list(out, emitter->used_by);
    psdump_put_csv_list(out, list_ignored(emitter));
    psk_put_char(out, '\n');
    for (size_t i = 0; i < stated->children.count; i++)
        if (psdump_shown_child(emitter, i, &child))
            psdump_put_csv(out, &child);
}

void psdump_put_sample_csv(psk_text *out, const psdump_emitter *emitter,
                           const psdump_samples *samples)
{
    PSK_EACH (sample, *samples) {
        const psk_moment *m = &sample->moment;

        psdump_put_csv_text(out, emitter->file);
        put_numbers(out,
                    (const double[]){ sample->time, m->alive, m->centre[0], m->centre[1],
                                      m->centre[2], m->spread, m->size },
                    7, PSK_DIGITS_DERIVED);
        put_numbers(out, m->color, 4, PSK_DIGITS_DERIVED);
        psk_put_char(out, '\n');
    }
}
