/* Three numbers in the world, where Y is up. */
#pragma once

#include <math.h>

typedef union {
    struct {
        double x, y, z;
    };
    double n[3];
} psk_vector;

static inline psk_vector psk_vector_of(double x, double y, double z)
{
    return (psk_vector){ .n = { x, y, z } };
}

static inline psk_vector psk_vector_from(const double numbers[3])
{
    return psk_vector_of(numbers[0], numbers[1], numbers[2]);
}

static inline psk_vector psk_plus(psk_vector a, psk_vector b)
{
    return psk_vector_of(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline psk_vector psk_minus(psk_vector a, psk_vector b)
{
    return psk_vector_of(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline psk_vector psk_times(psk_vector a, double factor)
{
    return psk_vector_of(a.x * factor, a.y * factor, a.z * factor);
}

static inline double psk_dot(psk_vector a, psk_vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline double psk_length(psk_vector a)
{
    return sqrt(psk_dot(a, a));
}

/* Of length 1, or all zeros. */
static inline psk_vector psk_unit_vector(psk_vector a)
{
    double length = psk_length(a);

    return length > 0 ? psk_vector_of(a.x / length, a.y / length, a.z / length)
                      : psk_vector_of(0, 0, 0);
}

static inline psk_vector psk_divided(psk_vector a, double divisor)
{
    return psk_vector_of(a.x / divisor, a.y / divisor, a.z / divisor);
}

static inline psk_vector psk_times_each(psk_vector a, psk_vector b)
{
    return psk_vector_of(a.x * b.x, a.y * b.y, a.z * b.z);
}

static inline psk_vector psk_cross(psk_vector a, psk_vector b)
{
    return psk_vector_of(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}
