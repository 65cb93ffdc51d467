/* psjson as one of the formats. */
#include "formats/psjson/psjson.h"

#include "syntax/json_reader.h"

/* A package.json may have a script or a dependency of that name. */
static bool gives_version(const char *bytes)
{
    const char *value = psk_json_find_key(bytes, bytes, "psjson");

    if (value && psk_quote_size(value))
        return psk_is_digit(value[psk_quote_size(value)]) &&
               psk_quote_size(value + psk_quote_size(value) + 1);
    return value && psk_is_digit(*value);
}

static psk_claim sniff(const char *bytes, bool named, bool has_extension)
{
    (void)named;
    /* No other program uses the extension, so it is as good as the version. */
    if (has_extension || (bytes[strspn(bytes, PSK_SPACES)] == '{' && gives_version(bytes) &&
                          !strstr(bytes, "json-schema.org")))
        return psk_claim_by(PSK_BY_SIGNATURE);
    return PSK_NO_CLAIM;
}

const psk_format psk_psjson = {
    .name = "psjson",
    .alias = "json",
    .extension = ".ps.json",
    .title = "psjson",
    .fields = PSK_FIELDS(psjson_top_rows),
    .is_neutral = true,
    .shares_assets = true,
    .has_luminance = true,
    .child_mark = "child",

    .syntax = PSK_SYNTAX_JSON,
    .sniff = sniff,
    .read = psk_read_json,
    .check = psjson_check,
    .lift = psjson_lift,
    .list_slots = psjson_list_slots,
    .find_context = psjson_find_context,
    .write = psjson_write,
    .write_checked = psjson_write_checked,
};
