/* What an open file holds. */
#include "api/file.h"

#include "api/details.h"

const char *psk_error(const psk_file *file)
{
    return file ? file->error.text : PSK_NO_MEMORY;
}

psk_code psk_error_code(const psk_file *file)
{
    return file ? file->error.code : PSK_OUT_OF_MEMORY;
}

size_t psk_effect_count(const psk_file *file)
{
    return file ? file->effects.count : 0;
}

const psk_effect *psk_effect_at(const psk_file *file, size_t index)
{
    return file && !file->fault.text && index < file->played.count ? file->played.items[index]
                                                                   : NULL;
}

size_t psk_parameter(const psk_file *file, size_t effect, const char *name, double numbers[4])
{
    if (effect >= psk_effect_count(file) || !name)
        return 0;

    const psk_value *value = file->effects.items[effect]->values[psk_param_named(name)];

    psk_form form = value ? psk_form_of(value->type, value->is_embedded) : PSK_AS_NOTHING;

    if (form != PSK_AS_NUMBERS && form != PSK_AS_BOOL)
        return 0;
    if (numbers)
        memcpy(numbers, value->n, psk_width_of(value->type) * sizeof *numbers);
    return psk_width_of(value->type);
}

void psk_close(psk_file *file)
{
    psk_free_object((psk_arena *)file);
}
