/* The ledger for programs, as --report has it. */
#include "psconv/psconv.h"

#include "core/json_writer.h"

enum { REPORT_VERSION = 1 };

static void put_entry(psk_json *json, const psk_ledger_entry *entry)
{
    psk_json_object(json, NULL);
    psk_json_string(json, "name", entry->name);
    psk_json_string(json, "value",
                    entry->text ? entry->text : psk_show_written(json->out->arena, entry->value));
    psk_json_optional(json, "child", entry->child);
    if (entry->place.document)
        psk_json_count(json, "line",
                       psk_position_of(entry->place.document, entry->place.span.start).line);
    psk_json_string(json, "fate", psk_fate_names[entry->fate]);
    psk_json_optional(json, "reason", entry->why);
    psk_json_end_object(json);
}

static void put_difference(psk_json *json, const psk_difference *d)
{
    json->digits = 4;
    psk_json_object(json, "comparison");
    psk_json_number(json, "alive", d->alive);
    psk_json_number(json, "centre", d->centre);
    psk_json_number(json, "spread", d->spread);
    psk_json_number(json, "size", d->size);
    psk_json_number(json, "color", d->color);
    psk_json_number(json, "seconds", d->seconds);
    psk_json_bool(json, "screen_only", d->flat);
    psk_json_end_object(json);
}

/* As an item of the report's list, with a comma before it. */
void psconv_put_report(psk_text *out, const psconv_job *job)
{
    psk_json json = { .out = out, .depth = 2, .has_item = true };

    psk_json_object(&json, NULL);
    psk_json_string(&json, "input", job->file->shown);
    psk_json_optional(&json, "system",
                      job->conversion.source ? job->conversion.source->name : NULL);
    psk_json_optional(&json, "from", job->file->format ? job->file->format->name : NULL);
    psk_json_string(&json, "to", job->run->target->name);
    psk_json_string(&json, "status", job->status);
    psk_json_array(&json, "outputs");
    for (size_t i = psk_equal(job->status, "converted") ? job->files.count : 0; i-- > 0;)
        psk_json_string(&json, NULL, psconv_shown(job, job->files.items[i].path));
    psk_json_end_array(&json);
    psk_json_array(&json, "ledger");
    PSK_EACH (entry, job->conversion.ledger)
        put_entry(&json, entry);
    psk_json_end_array(&json);
    if (job->compared)
        put_difference(&json, &job->difference);
    psk_json_end_object(&json);
}

const char *psconv_whole_report(psk_arena *arena, const psk_text *items)
{
    return psk_sprintf(arena, "{\n  \"version\": %d,\n  \"conversions\": [%s\n  ]\n}\n",
                       REPORT_VERSION, psk_string(items) + (items->size > 0));
}
