/* Opening a file, and what it states. */
#include "api/file.h"

#include "project/examine.h"

static void note_fault(void *context, const char *message)
{
    psk_file *file = context;

    file->fault = file->fault ? file->fault : psk_strdup(&file->arena, message);
}

static void read_named(void *context, psk_batch *batch, psk_items *items)
{
    psk_file *file = context;
    psk_worker worker = { &file->arena, &file->arena };
    size_t count;
    psk_input **inputs = psk_inputs_of(batch, batch->arena, &count);

    (void)items;
    for (size_t i = 0; i < count; i++) {
        if (!inputs[i]->named || !psk_is_wanted(inputs[i]))
            continue;

        psk_examined examined = psk_examine_to_keep(batch->project, inputs[i], &worker);

        file->effects = examined.effects;
        PSK_EACH (error, examined.errors)
            note_fault(file, psk_sprintf(&file->arena, "%s:%zu:%zu: %s", (*error)->path,
                                         (*error)->start.line, (*error)->start.column,
                                         (*error)->message));
        PSK_EACH (message, examined.unreadable)
            note_fault(file, *message);
    }
}

static void open_file(void *context)
{
    psk_file *file = context;

    if (!file->path)
        note_fault(file, "no file was given");
    else if (!psk_is_folder(file->path))
        psk_drive(psk_find_project(&file->arena, &file->options, (psk_strings){ &file->path, 1, 1 },
                                   false),
                  &(psk_driver){ read_named, NULL, note_fault, file });
    if (file->effects.count == 0)
        note_fault(file, "it is not a particle effect");
    file->error = file->fault;
}

psk_file *psk_open(const char *path, const psk_options *options)
{
    psk_file *file = calloc(1, sizeof *file);

    if (!file)
        return NULL;
    file->options = options ? *options : psk_default_options(NULL);
    file->path = path;
    if (psk_enter(&file->arena, open_file, file))
        return file;
    psk_close(file);
    return NULL;
}

const char *psk_error(const psk_file *file)
{
    return file ? file->error : PSK_NO_MEMORY;
}

size_t psk_effect_count(const psk_file *file)
{
    return file ? file->effects.count : 0;
}

size_t psk_parameter(const psk_file *file, size_t effect, const char *name, double numbers[4])
{
    if (effect >= psk_effect_count(file) || !name)
        return 0;

    const psk_value *value = file->effects.items[effect]->values[psk_param_named(name)];

    if (!value || value->curve || value->type == PSK_TYPE_PATH || value->type == PSK_TYPE_CHOICE)
        return 0;
    if (numbers)
        memcpy(numbers, value->n, psk_width_of(value->type) * sizeof *numbers);
    return psk_width_of(value->type);
}

void psk_close(psk_file *file)
{
    psk_free_object((psk_arena *)file);
}
