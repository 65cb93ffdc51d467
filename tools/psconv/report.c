/* The ledger for programs, as --report has it. */
#include "psconv/psconv.h"

#include "base/number.h"

enum { REPORT_VERSION = 1 };

static void put_row(psk_json_tree json, const psk_ledger_row *row)
{
    psk_json_string(json, "name", row->name);
    psk_json_string(json, "value", row->value);
    psk_json_optional(json, "child", row->child);
    if (row->line > 0)
        psk_json_count(json, "line", row->line);
    psk_json_string(json, "fate", row->fate);
    psk_json_optional(json, "reason", row->reason);
}

static void put_comparison(psk_json_tree json, const psk_comparison *d)
{
    json.digits = PSK_DIGITS_SHOWN;
    psk_json_number(json, "alive", d->alive);
    psk_json_number(json, "centre", d->centre);
    psk_json_number(json, "spread", d->spread);
    psk_json_number(json, "size", d->size);
    psk_json_number(json, "color", d->color);
    psk_json_number(json, "seconds", d->seconds);
    psk_json_bool(json, "screen_only", d->is_flat);
}

static const char *status_of(psk_code code)
{
    switch (code) {
    case PSK_OK:
        return "converted";
    case PSK_HAS_ERRORS:
        return "errors";
    case PSK_WOULD_LOSE:
        return "strict";
    default:
        return "not-written";
    }
}

void psconv_add_to_report(psconv_run *run, const psk_converted *result)
{
    psk_json_tree json = psk_json_new(run->scratch, "{}");

    psk_json_string(json, "input", result->input);
    psk_json_optional(json, "system", result->system);
    psk_json_optional(json, "from", result->from);
    psk_json_string(json, "to", result->to);
    psk_json_string(json, "status", status_of(result->code));

    psk_json_tree outputs = psk_json_array(json, "outputs");
    psk_json_tree ledger = psk_json_array(json, "ledger");

    for (size_t i = 0; i < result->file_count; i++)
        psk_json_string(outputs, NULL, result->files[i].path);
    for (size_t i = 0; i < result->ledger_count; i++)
        put_row(psk_json_object(ledger, NULL), result->ledger[i]);
    if (result->comparison)
        put_comparison(psk_json_object(json, "comparison"), result->comparison);
    psk_put_json_item(&run->report, json);
}

static psk_json_tree frame_of(psk_arena *arena)
{
    psk_json_tree frame = psk_json_new(arena, "{s:i}", "version", REPORT_VERSION);

    psk_json_gap(psk_json_array(frame, "conversions"));
    return frame;
}

void psconv_start_report(psconv_run *run)
{
    run->report_text.arena = run->c->arena;
    run->report.out = &run->report_text;
    psk_put_json_head(&run->report, frame_of(run->c->arena));
}

const char *psconv_finish_report(void *context)
{
    psconv_run *run = context;

    psk_put_json_tail(&run->report, frame_of(run->c->arena));
    return psk_string(&run->report_text);
}
