/* Arithmetic on ranges, and the few types and functions that scripts use. */
#include "formats/empeld/empeld.h"

#include "base/number.h"
#include "diag/limits.h"

#include <math.h>

#define UNEVEN "its random values are not spread evenly, so only their range is read"

static const struct {
    const char *names, *title, *parts;
    size_t width;
} types[] = {
    [BOO_MYSTERY] = { "", "unknown", "", 0 },
    [BOO_NOTHING] = { "void", "null", "", 0 },
    [BOO_NUMBER] = { "single double float int long short byte uint decimal Single Double Int32",
                     "a number", "", 1 },
    [BOO_BOOL] = { "bool Boolean", "true or false", "", 1 },
    [BOO_STRING] = { "string String", "a string", "", 0 },
    [BOO_VECTOR2] = { "Vector2", "a Vector2", "XY", 2 },
    [BOO_VECTOR3] = { "Vector3d Vector3", "a Vector3d", "XYZ", 3 },
    [BOO_RGBA] = { "Rgba", "an Rgba", "RGBA", 4 },
    [BOO_SOUND] = { "SoundDescriptor", "a SoundDescriptor", "", 5 },
    [BOO_BLEND] = { "ParticleBlendMode", "a ParticleBlendMode", "", 1 },
    [BOO_RANDOM] = { "Random", "a Random", "", 0 },
    [BOO_PARTICLE] = { "Particle", "a Particle", "", 0 },
    [BOO_DURATION] = { "timespan TimeSpan", "a span of time", "", 0 },
};

size_t boo_width(boo_type type)
{
    return types[type].width;
}

const char *boo_type_title(boo_type type)
{
    return types[type].title;
}

boo_type boo_type_named(const char *name)
{
    for (size_t i = 0; i < PSK_COUNT(types); i++)
        if (psk_is_one_of(name, types[i].names))
            return (boo_type)i;
    return BOO_MYSTERY;
}

boo_type boo_declared_type(const boo_token *type)
{
    return type ? boo_type_named(type->text) : BOO_MYSTERY;
}

int boo_part_index(boo_type type, const char *name)
{
    const char *part = *name && !name[1] ? strchr(types[type].parts, *name) : NULL;

    return part ? (int)(part - types[type].parts) : -1;
}

boo_value boo_constant(boo_type type, double x, double y, double z, double w)
{
    return (boo_value){ type, false, { { x, x }, { y, y }, { z, z }, { w, w } } };
}

boo_value boo_number(double number)
{
    return boo_constant(BOO_NUMBER, number, 0, 0, 0);
}

boo_range boo_between(boo_machine *m, double low, double high)
{
    return (boo_range){ low, high, low != high ? ++m->draws : 0 };
}

static double low_of(boo_range r)
{
    return fmin(r.at0, r.at1);
}

static double high_of(boo_range r)
{
    return fmax(r.at0, r.at1);
}

boo_value boo_hull(boo_machine *m, boo_value a, boo_value b)
{
    if (a.type != b.type)
        return a.type == BOO_NOTHING ? b : b.type == BOO_NOTHING ? a : (boo_value){ BOO_MYSTERY };
    for (size_t i = 0; i < boo_width(a.type); i++)
        if (a.n[i].at0 != b.n[i].at0 || a.n[i].at1 != b.n[i].at1)
            a.n[i] = boo_between(m, fmin(low_of(a.n[i]), low_of(b.n[i])),
                                 fmax(high_of(a.n[i]), high_of(b.n[i])));
    return a;
}

static double apply(const char *sign, double a, double b)
{
    switch (sign[1] == '*' ? '^' : sign[0]) {
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return a * b;
    case '/':
        return a / b;
    case '%':
        return fmod(a, b);
    case '^':
        return pow(a, b);
    default:
        return sign[1] == 'i' ? fmin(a, b) : fmax(a, b);
    }
}

static boo_range combine(boo_machine *m, const boo_node *node, const char *sign, boo_range a,
                         boo_range b)
{
    bool sums = psk_is_one_of(sign, "+ -");
    bool scales = (psk_equal(sign, "*") && (!boo_varies(a) || !boo_varies(b))) ||
                  (psk_equal(sign, "/") && !boo_varies(b));
    bool shares_draw = !boo_varies(a) || !boo_varies(b) || a.draw == b.draw;
    double corners[] = { apply(sign, a.at0, b.at0), apply(sign, a.at1, b.at1),
                         apply(sign, a.at0, b.at1), apply(sign, a.at1, b.at0) };

    if ((sums && shares_draw) || scales || (!boo_varies(a) && !boo_varies(b)))
        return (boo_range){ corners[0], corners[1], boo_varies(a) ? a.draw : b.draw };
    boo_doubt(m, node->span, UNEVEN);
    if (*sign == '%')
        return boo_between(m, 0, high_of(b));
    if (*sign == '/' && low_of(b) <= 0 && high_of(b) >= 0)
        return (boo_range){ NAN, NAN };
    return boo_between(m, fmin(fmin(corners[0], corners[1]), fmin(corners[2], corners[3])),
                       fmax(fmax(corners[0], corners[1]), fmax(corners[2], corners[3])));
}

static boo_value compare(const char *sign, boo_range a, boo_range b)
{
    bool can_be_less = low_of(a) < high_of(b);
    bool can_be_more = high_of(a) > low_of(b);
    bool can_be_same = low_of(a) <= high_of(b) && high_of(a) >= low_of(b);
    bool less = *sign == '<' || *sign == '!';
    bool more = *sign == '>' || *sign == '!';
    bool same = sign[1] == '=' && *sign != '!';
    boo_value result = { BOO_BOOL };

    result.n[0].at0 = !((can_be_less && !less) || (can_be_more && !more) || (can_be_same && !same));
    result.n[0].at1 = (can_be_less && less) || (can_be_more && more) || (can_be_same && same);
    return result;
}

static boo_value checked(boo_value value)
{
    for (size_t i = 0; i < boo_width(value.type); i++)
        if (!(fabs(value.n[i].at0) < PSK_MAX_UNSCALED && fabs(value.n[i].at1) < PSK_MAX_UNSCALED))
            return (boo_value){ BOO_MYSTERY };
    return value;
}

boo_value boo_operate(boo_machine *m, const boo_node *node, const char *sign, boo_value a,
                      boo_value b)
{
    boo_value result = { a.type == BOO_NUMBER ? b.type : a.type, a.is_whole && b.is_whole };
    bool scales = (a.type == BOO_NUMBER || b.type == BOO_NUMBER) && psk_is_one_of(sign, "* /");

    if (a.type == BOO_STRING && b.type == BOO_STRING && *sign == '+' &&
        strlen(a.text) + strlen(b.text) < 4096)
        return (boo_value){ BOO_STRING, .text = psk_sprintf(m->arena, "%s%s", a.text, b.text) };
    if (strchr("=!<>", *sign))
        return boo_width(a.type) == 1 && boo_width(b.type) == 1 ? compare(sign, a.n[0], b.n[0])
                                                                : (boo_value){ BOO_MYSTERY };
    if ((a.type != b.type && !scales) || (result.type != BOO_NUMBER && !*types[result.type].parts))
        return (boo_value){ BOO_MYSTERY };
    for (size_t i = 0; i < boo_width(result.type); i++)
        result.n[i] = combine(m, node, sign, a.n[a.type == BOO_NUMBER ? 0 : i],
                              b.n[b.type == BOO_NUMBER ? 0 : i]);
    if (result.is_whole)
        result.n[0] =
            (boo_range){ trunc(result.n[0].at0), trunc(result.n[0].at1), result.n[0].draw };
    return checked(result);
}

boo_value boo_static_member(const char *owner, const char *name)
{
    int blend = psk_equal(owner, "ParticleBlendMode")
                    ? psk_index_of(empeld_blend_field->choices, name)
                    : -1;
    boo_type type = boo_type_named(owner);
    bool one = psk_is_one_of(name, "One White");

    if (blend >= 0)
        return boo_constant(BOO_BLEND, blend, 0, 0, 0);
    if (psk_equal(owner, "Math") && psk_is_one_of(name, "PI E"))
        return boo_number(*name == 'P' ? PSK_PI : exp(1));
    if (*types[type].parts && psk_is_one_of(name, "Zero One White UnitX UnitY UnitZ"))
        return boo_constant(type, one || psk_equal(name, "UnitX"), one || psk_equal(name, "UnitY"),
                            one || psk_equal(name, "UnitZ"), one);
    return (boo_value){ BOO_MYSTERY };
}

/* Sampled, since sine and the like turn back on themselves. */
static boo_value call_math(boo_machine *m, const boo_node *node, const char *name, boo_range x)
{
    enum { SAMPLES = 64 };
    static const struct {
        const char *name;
        double (*function)(double);
    } functions[] = { { "Sin", sin },     { "Cos", cos },      { "Tan", tan },
                      { "Abs", fabs },    { "Sqrt", sqrt },    { "Exp", exp },
                      { "Floor", floor }, { "Ceiling", ceil }, { "Round", rint } };

    for (size_t i = 0; i < PSK_COUNT(functions); i++) {
        double low = functions[i].function(x.at0);
        double high = low;

        if (!psk_equal(functions[i].name, name))
            continue;
        for (int step = 1; step <= SAMPLES && boo_varies(x); step++) {
            double y = functions[i].function(psk_mix(x.at0, x.at1, (double)step / SAMPLES));

            low = fmin(low, y);
            high = fmax(high, y);
            boo_doubt(m, node->span, UNEVEN);
        }
        return checked((boo_value){ BOO_NUMBER, false, { boo_between(m, low, high) } });
    }
    return (boo_value){ BOO_MYSTERY };
}

static boo_value call_random(boo_machine *m, const char *name, const boo_value *arguments,
                             size_t count)
{
    if (psk_equal(name, "NextDouble") && count == 0)
        return (boo_value){ BOO_NUMBER, false, { boo_between(m, 0, 1) } };
    if (!psk_equal(name, "Next") || count == 0 || count > 2)
        return (boo_value){ BOO_MYSTERY };

    double low = count == 2 ? low_of(arguments[0].n[0]) : 0;

    return (boo_value){
        BOO_NUMBER, true, { boo_between(m, low, fmax(high_of(arguments[count - 1].n[0]) - 1, low)) }
    };
}

static boo_value construct(boo_type type, const boo_value *arguments, size_t count)
{
    boo_value value = boo_constant(type, 0, 0, 0, 1);
    size_t skipped = type == BOO_SOUND;

    if (count != boo_width(type) + skipped && !(type == BOO_RGBA && count == 3))
        return (boo_value){ BOO_MYSTERY };
    value.text = arguments[0].text;
    for (size_t i = skipped; i < count; i++)
        value.n[i - skipped] = arguments[i].n[0];
    return value;
}

boo_value boo_builtin(boo_machine *m, const boo_node *node, const char *owner, const char *name,
                      const boo_value *arguments, size_t count)
{
    boo_type type = boo_type_named(name);

    if (type == BOO_RANDOM)
        return (boo_value){ BOO_RANDOM };
    for (size_t i = 0; i < count; i++)
        if (arguments[i].type != (type == BOO_SOUND && i == 0 ? BOO_STRING : BOO_NUMBER))
            return (boo_value){ BOO_MYSTERY };
    if (psk_equal(owner, "Random"))
        return call_random(m, name, arguments, count);
    if (psk_equal(owner, "Math") && count == 2 && psk_is_one_of(name, "Min Max Pow"))
        return boo_operate(m, node, *name == 'P' ? "**" : name, arguments[0], arguments[1]);
    if (psk_equal(owner, "Math") && count == 1)
        return call_math(m, node, name, arguments[0].n[0]);
    return boo_width(type) > 1 ? construct(type, arguments, count) : (boo_value){ BOO_MYSTERY };
}
