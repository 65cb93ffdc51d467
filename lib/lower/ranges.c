#include "lower/ranges.h"

#include "model/particle.h"

/* A mean direction nearer to 0 than this is an error of the grid. */
#define GRID_ERROR 1e-3

const psk_param psk_aiming_params[] = { PSK_CONE_ANGLE, PSK_ARC, PSK_HEADING, PSK_VERTICAL_SPREAD,
    PSK_VERTICAL_BIAS, PSK_HORIZONTAL_SPREAD, PSK_HORIZONTAL_BIAS, PSK_NO_PARAM };

psk_box psk_box_at(const psk_effect *effect, psk_param middle)
{
    return (psk_box){ psk_vector_at(effect, middle), psk_vector_at(effect, psk_params[middle].spread) };
}

psk_box psk_add_boxes(psk_box a, psk_box b)
{
    return (psk_box){ psk_plus(a.middle, b.middle),
        psk_vector_of(hypot(a.spread.x, b.spread.x), hypot(a.spread.y, b.spread.y), hypot(a.spread.z, b.spread.z)) };
}

psk_box psk_scaled_box(psk_box box, double factor)
{
    return (psk_box){ psk_times(box.middle, factor), psk_times(box.spread, fabs(factor)) };
}

double psk_mean_square(psk_box box)
{
    return psk_dot(box.middle, box.middle) + psk_dot(box.spread, box.spread) / 3;
}

static psk_vector squared(psk_vector v)
{
    return psk_vector_of(v.x * v.x, v.y * v.y, v.z * v.z);
}

static psk_box box_of_moments(psk_vector mean, psk_vector mean_square)
{
    return (psk_box){ mean, psk_vector_of(psk_spread_of(mean_square.x, mean.x),
        psk_spread_of(mean_square.y, mean.y), psk_spread_of(mean_square.z, mean.z)) };
}

psk_box psk_launch_box(const psk_effect *effect)
{
    /* How many values each of a shape's three draws is tried at. */
    static const size_t grids[][3] = {
        [PSK_CONE] = { 24, 1, 1 }, [PSK_SPHERE] = { 12, 12, 1 }, [PSK_SPRAY] = { 6, 6, 6 }, [PSK_FAN] = { 96, 1, 1 },
    };
    const size_t *grid = grids[psk_choice(effect, PSK_SHAPE)];
    size_t count = grid[0] * grid[1] * grid[2];
    psk_vector mean = { 0 };
    psk_vector mean_square = { 0 };

    for (size_t n = 0; n < count; n++) {
        double draws[] = { psk_grid_point(n % grid[0], grid[0]), psk_grid_point(n / grid[0] % grid[1], grid[1]),
                           psk_grid_point(n / (grid[0] * grid[1]), grid[2]) };
        psk_vector direction;

        psk_launch_direction(effect, draws, direction.n);
        mean = psk_plus(mean, psk_times(direction, 1 / (double)count));
        mean_square = psk_plus(mean_square, psk_times(squared(direction), 1 / (double)count));
    }

    psk_box box = box_of_moments(mean, mean_square);

    for (size_t i = 0; i < PSK_COUNT(mean.n); i++)
        if (fabs(mean.n[i]) < GRID_ERROR)
            box.middle.n[i] = 0;
    return box;
}

psk_box psk_birth_box(psk_box launch, double near, double far)
{
    psk_vector squares = psk_plus(squared(launch.middle), psk_times(squared(launch.spread), 1.0 / 3));

    return box_of_moments(psk_times(launch.middle, (near + far) / 2),
                          psk_times(squares, (near * near + near * far + far * far) / 3));
}
