#include "shared/psjson_version.h"

int psjson_version_of_choice(const psk_field *field, size_t choice)
{
    return field->early_choices > 0 && choice >= field->early_choices ? PSJSON_2D_VERSION
                                                                      : PSJSON_FIRST_VERSION;
}

int psjson_version_of_format(const psk_format *format)
{
    return format && format->since ? format->since : PSJSON_FIRST_VERSION;
}

int psjson_version_of_engine(psk_engine engine)
{
    return engine < PSK_COCOS2D_JS ? PSJSON_FIRST_VERSION : PSJSON_2D_VERSION;
}

static int newer(int a, int b)
{
    return a > b ? a : b;
}

static int version_of_value(const psk_field *field, const psk_value *value)
{
    if (value->curve && (value->curve->is_over_life || value->curve->is_stepped))
        return PSJSON_2D_VERSION;
    if (field->type == PSK_TYPE_CHOICE)
        return newer(field->since, psjson_version_of_choice(field, (size_t)value->n[0]));
    return field->since;
}

int psjson_version_for(const psk_effect *stated)
{
    int version =
        newer(psjson_version_of_format(stated->dialect), psjson_version_of_engine(stated->engine));

    PSK_EACH_PARAM (param)
        if (stated->values[param])
            version = newer(version, version_of_value(&psk_params[param], stated->values[param]));
    PSK_EACH (child, stated->children)
        if (child->overrides)
            version = newer(version, psjson_version_for(child->overrides));
    return psk_holds_splash(stated) ? newer(version, PSJSON_2D_VERSION) : version;
}
