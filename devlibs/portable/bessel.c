/* POSIX's Bessel functions of integer order.
 *
 * Near the origin, and wherever the order exceeds the argument, J is found by Miller's method: the
 * recurrence runs downwards from an order at which J is negligible, and J0 + 2 J2 + 2 J4 + ... = 1
 * gives the scale. Neumann's series make Y0 and Y1 from the same values. Far out, Hankel's
 * expansion gives orders 0 and 1. The error is small against the functions' envelope, not near
 * their zeros. */

double cos(double x);
double fabs(double x);
double log(double x);
double sin(double x);
double sqrt(double x);

static const double pi = 3.14159265358979323846, euler = 0.57721566490153286061;
static const double far = 25, tiny = 1e-9;

/* Orders 0 and 1 of both kinds, and J of the order that was asked for. */
typedef struct {
    double j[2], y[2], wanted;
} Orders;

static Orders with_neumann(Orders orders, double x, double even_sum, double odd_sum)
{
    double logarithm = log(x) - log(2) + euler;
    orders.y[0] = 2 / pi * (logarithm * orders.j[0] - 2 * even_sum);
    orders.y[1] = 2 / pi * ((logarithm - 1) * orders.j[1] - orders.j[0] / x - odd_sum);
    return orders;
}

static Orders at_origin(unsigned order, double x)
{
    Orders orders = {.j = {1, x / 2}, .wanted = 1};
    for (unsigned k = 1; k <= order && orders.wanted != 0; k++)
        orders.wanted *= x / 2 / k;
    return with_neumann(orders, x, 0, 0);
}

static Orders downwards(unsigned order, double x)
{
    double reach = order > x ? order : x;
    double here = 1, above = 0, wanted = 0, total = 0, even_sum = 0, odd_sum = 0;
    for (unsigned k = (unsigned)(reach + 20 + sqrt(40 * reach)); k > 0; k--) {
        unsigned half = k / 2;
        double term = half % 2 != 0 ? -here : here;
        wanted = k == order ? here : wanted;
        total += k % 2 == 0 ? 2 * here : 0;
        even_sum += k % 2 == 0 ? term / half : 0;
        odd_sum += k % 2 != 0 && k > 1 ? term * k / half / (half + 1) : 0;

        double scale = fabs(here) > 0x1p500 ? 0x1p-500 : 1, below = 2.0 * k / x * here - above;
        above = here * scale;
        here = below * scale;
        wanted *= scale;
        total *= scale;
        even_sum *= scale;
        odd_sum *= scale;
    }
    total += here;
    Orders orders = {.j = {here / total, above / total}, .wanted = (order ? wanted : here) / total};
    return with_neumann(orders, x, even_sum / total, odd_sum / total);
}

/* The order that was asked for, from orders 0 and 1. */
static double upwards(const double first[2], unsigned order, double x)
{
    double below = first[0], here = order != 0 ? first[1] : below;
    for (unsigned k = 1; k < order && __builtin_isfinite(here); k++) {
        double above = 2.0 * k / x * here - below;
        below = here;
        here = above;
    }
    return here;
}

static Orders far_out(double x)
{
    Orders orders = {.wanted = 0};
    if (__builtin_isinf(x))
        return orders;
    /* The phase is x - pi/4, or x - 3 pi/4. Subtracting would lose the digits of a large x. */
    double cosine = cos(x) + sin(x), sine = sin(x) - cos(x), size = 1 / sqrt(pi) / sqrt(x);
    for (int order = 0; order < 2; order++) {
        double series[2] = {1, 0}, term = 1;
        for (int k = 1; k < 24; k++) {
            term *= (4 * order - (2 * k - 1) * (2 * k - 1)) / (8.0 * k) / x;
            series[k % 2] += k / 2 % 2 != 0 ? -term : term;
        }
        double c = order == 0 ? cosine : sine, s = order == 0 ? sine : -cosine;
        orders.j[order] = size * (series[0] * c - series[1] * s);
        orders.y[order] = size * (series[0] * s + series[1] * c);
    }
    return orders;
}

static Orders evaluate(unsigned order, double x)
{
    if (x < tiny)
        return at_origin(order, x);
    if (x < far || x <= order)
        return downwards(order, x);
    Orders orders = far_out(x);
    orders.wanted = upwards(orders.j, order, x);
    return orders;
}

static unsigned magnitude(int order)
{
    return order < 0 ? -(unsigned)order : (unsigned)order;
}

double jn(int order, double x)
{
    double value = evaluate(magnitude(order), fabs(x)).wanted;
    return order % 2 != 0 && (order < 0) != (x < 0) ? -value : value;
}

double yn(int order, double x)
{
    double value = upwards(evaluate(0, x).y, magnitude(order), x);
    value = x == 0 ? -__builtin_inf() : value;
    return order % 2 != 0 && order < 0 ? -value : value;
}

double j0(double x)
{
    return jn(0, x);
}

double j1(double x)
{
    return jn(1, x);
}

double y0(double x)
{
    return yn(0, x);
}

double y1(double x)
{
    return yn(1, x);
}
