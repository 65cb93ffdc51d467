#include "lower/ranges.h"

#include "model/particle.h"

/* A mean direction nearer to 0 than this is an error of the grid. */
#define GRID_ERROR 1e-3

const psk_param psk_aiming_params[] = { PSK_CONE_ANGLE,      PSK_ARC,
                                        PSK_HEADING,         PSK_VERTICAL_SPREAD,
                                        PSK_VERTICAL_BIAS,   PSK_HORIZONTAL_SPREAD,
                                        PSK_HORIZONTAL_BIAS, PSK_NO_PARAM };

psk_box psk_box_at(const psk_effect *effect, psk_param middle)
{
    return (psk_box){ psk_vector_at(effect, middle),
                      psk_vector_at(effect, psk_params[middle].spread) };
}

psk_box psk_add_boxes(psk_box a, psk_box b)
{
    return (psk_box){ psk_plus(a.middle, b.middle),
                      psk_vector_of(hypot(a.spread.x, b.spread.x), hypot(a.spread.y, b.spread.y),
                                    hypot(a.spread.z, b.spread.z)) };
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

psk_box psk_box_of_moments(psk_vector mean, psk_vector mean_square)
{
    return (psk_box){ mean, psk_vector_of(psk_spread_of(mean_square.x, mean.x),
                                          psk_spread_of(mean_square.y, mean.y),
                                          psk_spread_of(mean_square.z, mean.z)) };
}

psk_box psk_launch_box(const psk_effect *effect)
{
    /* How many values each of a shape's three draws is tried at. */
    static const size_t grids[][3] = {
        [PSK_CONE] = { 24, 1, 1 },  [PSK_SPHERE] = { 12, 12, 1 }, [PSK_SPRAY] = { 6, 6, 6 },
        [PSK_FAN] = { 96, 1, 1 },   [PSK_RING] = { 96, 1, 1 },    [PSK_CHAIN] = { 96, 1, 1 },
        [PSK_ORBIT] = { 96, 1, 1 },
    };
    const size_t *grid = grids[psk_choice(effect, PSK_SHAPE)];
    size_t count = grid[0] * grid[1] * grid[2];
    psk_vector mean = { 0 };
    psk_vector mean_square = { 0 };

    for (size_t n = 0; n < count; n++) {
        double draws[] = { psk_grid_point(n % grid[0], grid[0]),
                           psk_grid_point(n / grid[0] % grid[1], grid[1]),
                           psk_grid_point(n / (grid[0] * grid[1]), grid[2]) };
        psk_vector direction;

        psk_launch_direction(effect, draws, direction.n);
        mean = psk_plus(mean, psk_times(direction, 1 / (double)count));
        mean_square = psk_plus(mean_square, psk_times(squared(direction), 1 / (double)count));
    }

    psk_box box = psk_box_of_moments(mean, mean_square);

    for (size_t i = 0; i < PSK_COUNT(mean.n); i++)
        if (fabs(mean.n[i]) < GRID_ERROR)
            box.middle.n[i] = 0;
    return box;
}

psk_box psk_birth_box(psk_box launch, double near, double far)
{
    psk_vector squares =
        psk_plus(squared(launch.middle), psk_times(squared(launch.spread), 1.0 / 3));

    return psk_box_of_moments(psk_times(launch.middle, (near + far) / 2),
                              psk_times(squares, (near * near + near * far + far * far) / 3));
}

psk_launch psk_column_launch(psk_vector velocity)
{
    psk_vector half =
        psk_vector_of(fabs(velocity.x) / 2, fabs(velocity.y) / 2, fabs(velocity.z) / 2);

    return (psk_launch){ .place.spread = psk_vector_of(1 / sqrt(2), 0.5, 1 / sqrt(2)),
                         .velocity = { velocity, half } };
}

/* The range of a draw from `box` times a speed. */
static psk_box at_speed(psk_box box, const psk_effect *effect)
{
    double speed = psk_number(effect, PSK_SPEED);
    double spread = psk_number(effect, PSK_SPEED_SPREAD);

    return spread == 0 ? psk_scaled_box(box, speed)
                       : psk_birth_box(box, speed - spread, speed + spread);
}

psk_launch psk_launch_of(const psk_effect *effect)
{
    psk_shape shape = (psk_shape)psk_choice(effect, PSK_SHAPE);
    double radius = psk_number(effect, PSK_RADIUS);

    if (shape == PSK_BOX)
        return (psk_launch){ 0 };
    if (shape == PSK_COLUMN) {
        psk_launch column = psk_column_launch(psk_vector_at(effect, PSK_DIRECTION));

        return (psk_launch){ psk_scaled_box(column.place, radius),
                             at_speed(column.velocity, effect) };
    }

    psk_box directions = psk_launch_box(effect);

    return (psk_launch){ psk_birth_box(directions, psk_number(effect, PSK_MIN_RADIUS), radius),
                         at_speed(directions, effect) };
}
