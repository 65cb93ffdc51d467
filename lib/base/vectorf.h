/* A vector in single precision, as particles and meshes hold theirs. Names end in f, as in math.h.
 */
#pragma once

#include "base/vector.h"

#include <stdbool.h>

typedef union {
    struct {
        float x, y, z;
    };
    float n[3];
} psk_vectorf;

static inline psk_vectorf psk_vectorf_of(float x, float y, float z)
{
    return (psk_vectorf){ .x = x, .y = y, .z = z };
}

static inline psk_vectorf psk_vectorf_from(const float numbers[3])
{
    return psk_vectorf_of(numbers[0], numbers[1], numbers[2]);
}

static inline void psk_storef(float numbers[3], psk_vectorf a)
{
    numbers[0] = a.x;
    numbers[1] = a.y;
    numbers[2] = a.z;
}

static inline psk_vector psk_in_double(psk_vectorf a)
{
    return psk_vector_of(a.x, a.y, a.z);
}

/* For numbers that a float can hold. */
static inline psk_vectorf psk_in_single(psk_vector a)
{
    return psk_vectorf_of((float)a.x, (float)a.y, (float)a.z);
}

static inline psk_vectorf psk_plusf(psk_vectorf a, psk_vectorf b)
{
    return psk_vectorf_of(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline psk_vectorf psk_minusf(psk_vectorf a, psk_vectorf b)
{
    return psk_vectorf_of(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline psk_vectorf psk_timesf(psk_vectorf a, float factor)
{
    return psk_vectorf_of(a.x * factor, a.y * factor, a.z * factor);
}

static inline float psk_dotf(psk_vectorf a, psk_vectorf b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline bool psk_is_samef(psk_vectorf a, psk_vectorf b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}
