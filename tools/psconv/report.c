/* The ledger for programs, as --report has it. */
#include "psconv/psconv.h"

#include "base/json_writer.h"
#include "base/number.h"

enum {
    REPORT_VERSION = 1,
    ITEM_DEPTH = 2, /* in the list, in the top object */
};

static void put_entry(psk_json_tree json, const psk_ledger_entry *entry)
{
    psk_json_string(json, "name", entry->name);
    psk_json_string(json, "value",
                    entry->text ? entry->text : psk_show_written(json.arena, entry->value));
    psk_json_optional(json, "child", entry->child);
    if (entry->place.document)
        psk_json_count(json, "line",
                       psk_position_of(entry->place.document, entry->place.span.start).line);
    psk_json_string(json, "fate", psk_fate_names[entry->fate]);
    psk_json_optional(json, "reason", entry->why);
}

static void put_difference(psk_json_tree json, const psk_difference *d)
{
    json.digits = PSK_DIGITS_SHOWN;
    psk_json_number(json, "alive", d->alive);
    psk_json_number(json, "centre", d->centre);
    psk_json_number(json, "spread", d->spread);
    psk_json_number(json, "size", d->size);
    psk_json_number(json, "color", d->color);
    psk_json_number(json, "seconds", d->seconds);
    psk_json_bool(json, "screen_only", d->flat);
}

/* As an item of the report's list, with a comma before it. */
void psconv_put_report(psk_text *out, const psconv_job *job)
{
    psk_json_tree json = psk_json_new(out->arena, "{}");

    psk_json_string(json, "input", job->file->shown);
    psk_json_optional(json, "system", job->conversion.source ? job->conversion.source->name : NULL);
    psk_json_optional(json, "from", job->file->format ? job->file->format->name : NULL);
    psk_json_string(json, "to", job->run->target->name);
    psk_json_string(json, "status", job->status);

    psk_json_tree outputs = psk_json_array(json, "outputs");
    psk_json_tree ledger = psk_json_array(json, "ledger");

    for (size_t i = psk_equal(job->status, "converted") ? job->files.count : 0; i-- > 0;)
        psk_json_string(outputs, NULL, psconv_shown(job, job->files.items[i].path));
    PSK_EACH (entry, job->conversion.entries)
        put_entry(psk_json_object(ledger, NULL), entry);
    if (job->compared)
        put_difference(psk_json_object(json, "comparison"), &job->difference);
    psk_put_json_item(&(psk_json){ .out = out, .depth = ITEM_DEPTH, .has_item = true }, json);
}

static psk_json_tree frame_of(psk_arena *arena)
{
    psk_json_tree frame = psk_json_new(arena, "{s:i}", "version", REPORT_VERSION);

    psk_json_gap(psk_json_array(frame, "conversions"));
    return frame;
}

const char *psconv_whole_report(psk_arena *arena, const psk_text *items)
{
    psk_text whole = { .arena = arena };
    psk_json json = { .out = &whole };

    psk_put_json_head(&json, frame_of(arena));
    json.has_item = items->size > 0;
    if (json.has_item)
        psk_put(&whole, psk_string(items) + strlen(","));
    psk_put_json_tail(&json, frame_of(arena));
    return psk_string(&whole);
}
