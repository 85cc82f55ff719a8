#include "launch/geometry.h"

#include "ompicc/module.h"

enum {
    WARP = 32,
    GPU_GROUP = 256,
    WARP_TEAMS_PER_GROUP = 4,
    MOST_GROUPS_ALONG_YZ = 65535,
    LONGEST_THREAD_LOOP = 8, /* A longer inner loop is worth a warp. */
    LONGEST_WARP_LOOP = 512, /* A longer inner loop is worth a whole group. */
    LEAST_CPU_RUN = 1024,    /* Simple iterations that are worth waking a core for. */
    CPU_RUNS_PER_UNIT = 8,   /* Where iterations may be uneven. */
    WAVES_IN_A_NEST = 12,
    MANY_WAVES = 8,
    CACHE_LINE = 64,
};

static const uint64_t unbounded = UINT64_MAX;
static const uint64_t most_threads_along_x = UINT64_C(1) << 30;
/* For all the stacks of a launch, and for all its scratch memory. */
static const uint64_t memory_budget = UINT64_C(512) << 20;

static uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static uint64_t larger(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

static uint64_t or_else(uint64_t value, uint64_t fallback)
{
    return value ? value : fallback;
}

static uint64_t divide_up(uint64_t count, uint64_t size)
{
    return count / size + (count % size != 0);
}

static uint64_t power_of_two_covering(uint64_t count, uint64_t most)
{
    uint64_t size = 1;
    while (size < count && 2 * size <= most)
        size *= 2;
    return size;
}

static bool has(const struct geometry_request *request, unsigned trait)
{
    return request->traits->flags & trait;
}

/* Zero if it is not known. */
static uint64_t iteration_count(const struct geometry_request *request)
{
    const unsigned long *counts = request->shape.counts;
    return counts[0] * counts[1] * counts[2];
}

/* The request with the loops that the kernel absorbed as the innermost of its nest. */
static struct geometry_request with_absorbed_loops(const struct geometry_request *request)
{
    struct geometry_request whole = *request;
    unsigned long *counts = whole.shape.counts;
    int absorbed = has(request, OMPICC_ABSORBS_TWO_LOOPS) ? 2 : has(request, OMPICC_ABSORBS_LOOP);
    for (int i = 0; i < absorbed; i++) {
        counts[2] *= counts[1];
        counts[1] = counts[0];
        counts[0] = request->shape.nested_counts[i];
        whole.shape.is_exact &= counts[0] != 0;
    }
    return whole;
}

/* Threads ---------------------------------------------------------------------------------------
 */

/* The most threads that the clauses allow a team. */
static uint64_t thread_bound(const struct geometry_request *request)
{
    if (!has(request, OMPICC_HAS_PARALLEL))
        return request->teams ? 1 : unbounded;
    uint64_t asked = request->shape.wants_more ? 0 : request->shape.threads;
    return smaller(or_else(request->thread_limit, unbounded), or_else(asked, unbounded));
}

/* The most teams that they allow a flat loop, which may pass itself off as one team. */
static uint64_t team_bound(const struct geometry_request *request)
{
    if (has(request, OMPICC_HAS_TEAMS))
        return or_else(request->teams, unbounded);
    return thread_bound(request) == unbounded ? unbounded : 1;
}

/* Whether there are many teams, and we are free to make them small. */
static bool has_many_free_teams(const struct geometry_request *request, uint64_t for_each_unit)
{
    return !request->device->is_cpu && !request->teams && thread_bound(request) == unbounded &&
           !request->shape.threads && has(request, OMPICC_DISTRIBUTES) &&
           !has(request, OMPICC_DISTRIBUTES_THREADS) &&
           iteration_count(request) >= request->device->units * for_each_unit;
}

/* The variant, if any, that packs several teams in a group because their inner loops are short. */
static unsigned packing(const struct geometry_request *request)
{
    uint64_t inner = request->shape.inner_count;
    unsigned offered = request->traits->variants;
    if ((offered & OMPICC_VARIANT_THREAD_TEAMS) && inner && inner <= LONGEST_THREAD_LOOP &&
        !has(request, OMPICC_USES_STACK) && has_many_free_teams(request, GPU_GROUP))
        return OMPICC_VARIANT_THREAD_TEAMS | OMPICC_VARIANT_SOLO;
    if ((offered & OMPICC_VARIANT_WARP_TEAMS) && request->device->has_warps &&
        inner <= LONGEST_WARP_LOOP && has_many_free_teams(request, 16))
        return OMPICC_VARIANT_WARP_TEAMS | OMPICC_VARIANT_SHUFFLES;
    return 0;
}

/* On a CPU, teams are what runs in parallel, and threads only cost: a team has more than one if
 * the program could tell, or if there is one team and its threads are real. */
static uint64_t cpu_team_size(const struct geometry_request *request)
{
    bool threads_are_real = request->device->dialect == OMPICC_CPU;
    bool is_one_team = !has(request, OMPICC_HAS_TEAMS) || request->teams == 1;
    uint64_t size = is_one_team && threads_are_real ? request->device->units : 1;
    if (has(request, OMPICC_SEES_GEOMETRY)) {
        size = is_one_team ? larger(request->device->units, 2) : 1;
        size = larger(or_else(request->thread_limit, size), request->shape.threads);
    }
    return size;
}

static uint64_t gpu_team_size(const struct geometry_request *request)
{
    uint64_t size = GPU_GROUP;
    if (request->thread_limit)
        size = request->thread_limit;
    else if (!has(request, OMPICC_HAS_TEAMS) && !has(request, OMPICC_SEES_GEOMETRY))
        size = request->device->largest_group;
    else if (has(request, OMPICC_DISTRIBUTES) && !has(request, OMPICC_DISTRIBUTES_THREADS))
        size = larger(WARP,
                      power_of_two_covering(or_else(request->shape.inner_count, 128), GPU_GROUP));
    return larger(size, request->shape.threads);
}

/* The size of a group, before the kernel's own limit is known. */
static uint64_t wanted_group_size(const struct geometry_request *request)
{
    uint64_t size = 1;
    if (request->traits->form == OMPICC_FORM_FLAT && !request->device->is_cpu)
        size = GPU_GROUP;
    else if (request->traits->form == OMPICC_FORM_TEAM)
        size = request->device->is_cpu ? cpu_team_size(request) : gpu_team_size(request);
    return smaller(smaller(size, thread_bound(request)), request->device->largest_group);
}

/* Variants --------------------------------------------------------------------------------------
 */

/* With room for a signed counter to step once past the end. */
static bool is_narrow(const struct geometry_request *request)
{
    enum { LEAST_NARROWED_ELEMENT = 4 };
    const struct ompicc_shape *shape = &request->shape;
    uint64_t most = most_threads_along_x - (UINT64_C(1) << 20);
    if (has(request, OMPICC_NARROWS_INDICES) &&
        (shape->index_bits >= most || request->reach / LEAST_NARROWED_ELEMENT >= 2 * most))
        return false;
    return shape->is_exact &&
           larger(shape->counts[0], larger(shape->counts[1], shape->counts[2])) < most;
}

/* Whether nothing will keep the grid from having a thread for each iteration, or each tile. */
static bool is_one_pass(const struct geometry_request *request)
{
    const unsigned long *counts = request->shape.counts;
    if (request->traits->form != OMPICC_FORM_FLAT &&
        iteration_count(request) > most_threads_along_x / wanted_group_size(request))
        return false;
    return team_bound(request) == unbounded &&
           larger(counts[1], counts[2]) <= MOST_GROUPS_ALONG_YZ && is_narrow(request) &&
           !request->traits->team_bytes &&
           !has(request, OMPICC_REDUCES | OMPICC_HAS_TEAM_TOTALS | OMPICC_USES_STACK);
}

/* Whether the tiles alone would fill the device. */
static bool is_worth_tiling(const struct geometry_request *request)
{
    const unsigned *tile = request->traits->tile;
    const unsigned long *counts = request->shape.counts;
    uint64_t tiles = iteration_count(request) / or_else((uint64_t)tile[0] * tile[1], 1);
    return thread_bound(request) >= GPU_GROUP && counts[0] >= (uint64_t)tile[0] * WARP &&
           counts[1] >= tile[1] && tiles >= (uint64_t)request->device->units * GPU_GROUP * 2;
}

/* Where the body is only repeated, the kernel sees from its grid whether it is to do so. */
static bool wants_tiled_variant(const struct geometry_request *request)
{
    return !has(request, OMPICC_HAS_INNER_LOOP) ||
           (request->is_distinct && is_worth_tiling(request));
}

/* The variants that follow from the size of a group that is one team. */
static unsigned group_variants(const struct geometry_request *request)
{
    uint64_t size = wanted_group_size(request);
    if (!request->device->has_warps || size % WARP != 0)
        return size == 1 ? OMPICC_VARIANT_SOLO : 0;
    /* Here every kernel can have a full group, unless its stacks are large. */
    bool is_full = size == GPU_GROUP && !has(request, OMPICC_USES_STACK);
    return OMPICC_VARIANT_SHUFFLES | (is_full ? OMPICC_VARIANT_FULL_GROUP : 0);
}

static unsigned choose_variant(const struct geometry_request *request)
{
    unsigned variant = (unsigned)or_else(packing(request), group_variants(request)) |
                       (request->is_distinct ? OMPICC_VARIANT_DISTINCT : 0) |
                       (request->is_aligned ? OMPICC_VARIANT_ALIGNED : 0);
    if (request->device->is_cpu)
        variant |= OMPICC_VARIANT_CONTIGUOUS;
    else
        variant |= (is_narrow(request) ? OMPICC_VARIANT_NARROW : 0) |
                   (is_one_pass(request) ? OMPICC_VARIANT_ONE_PASS : 0) |
                   (wants_tiled_variant(request) ? OMPICC_VARIANT_TILED : 0);
    return variant & request->traits->variants;
}

unsigned geometry_variant(const struct geometry_request *request)
{
    struct geometry_request whole = with_absorbed_loops(request);
    return choose_variant(&whole);
}

unsigned geometry_likely_variant(const struct geometry_device *device,
                                 const struct ompicc_traits *traits)
{
    enum { LONG = 1 << 20, WIDE = 1 << 12 };
    bool is_nest = traits->dimensions > 1;
    struct geometry_request request = {
        .device = device,
        .traits = traits,
        .shape = {.counts = {is_nest ? WIDE : LONG, is_nest ? WIDE : 1, 1},
                  .is_exact = 1,
                  .wants_more = 1},
        .is_distinct = true,
        .is_aligned = true,
    };
    return choose_variant(&request);
}

/* Grids -----------------------------------------------------------------------------------------
 */

/* What a grid is to cover, and the most that it may have. */
typedef struct {
    uint64_t counts[3];
    uint64_t group_size, groups;
    uint64_t resident_groups;
} Room;

static void fit_groups(struct geometry *grid, const Room *room, uint64_t most)
{
    for (int axis = 0; axis < 3; axis++) {
        uint64_t limit = axis ? MOST_GROUPS_ALONG_YZ : most_threads_along_x / grid->group_size[0];
        uint64_t needed = divide_up(room->counts[axis], grid->group_size[axis]);
        /* Every group gets the same number of rounds, or nearly. */
        uint64_t rounds = divide_up(needed, smaller(limit, most));
        grid->groups[axis] = (unsigned)divide_up(needed, rounds);
        most /= grid->groups[axis];
    }
}

static void shape_gpu_flat(struct geometry *grid, const struct geometry_request *request,
                           unsigned variant, Room room)
{
    bool is_nest = request->traits->dimensions > 1, is_long = has(request, OMPICC_HAS_INNER_LOOP);
    bool ends_with_totals = has(request, OMPICC_REDUCES | OMPICC_HAS_TEAM_TOTALS);
    /* Small groups pack better where threads are few, or need many registers, or where many waves
     * of them take uneven times. */
    uint64_t total = room.counts[0] * room.counts[1] * room.counts[2], size = room.group_size;
    if (is_long && size == GPU_GROUP) {
        if (!is_nest && total / size > room.resident_groups * MANY_WAVES)
            size /= 4;
        else if ((variant & OMPICC_VARIANT_TILED) ||
                 total / size < UINT64_C(2) * request->device->units)
            size /= 2;
    }
    if (is_nest && (size & (size - 1)) == 0) {
        uint64_t width = is_long ? WARP : ends_with_totals ? size : 2 * WARP;
        width = power_of_two_covering(room.counts[0], smaller(width, size));
        /* A narrower group wastes less at the end of each row. */
        while (width > WARP &&
               divide_up(room.counts[0], width) * width > room.counts[0] + room.counts[0] / 16)
            width /= 2;
        uint64_t rest = size / width;
        /* Where a thread has several rows already, its neighbours take the next planes. */
        bool is_deep = !is_long && (variant & OMPICC_VARIANT_TILED) && room.counts[2] >= rest;
        grid->group_size[1] = is_deep ? 1 : (unsigned)power_of_two_covering(room.counts[1], rest);
        grid->group_size[2] = (unsigned)power_of_two_covering(
            room.counts[2], smaller(rest / grid->group_size[1], OMPICC_DEEPEST_GROUP));
    }
    grid->group_size[0] = (unsigned)(size / grid->group_size[1] / grid->group_size[2]);
    /* Each group pays for a total. But long-lived groups of a stencil drift apart, and no longer
     * find their neighbours' rows in the cache. */
    uint64_t most =
        ends_with_totals ? room.resident_groups * (is_nest ? WAVES_IN_A_NEST : 1) : unbounded;
    fit_groups(grid, &room, smaller(most, room.groups));
}

/* Cuts the outermost loops first, which leaves the innermost long. */
static void shape_cpu_flat(struct geometry *grid, const struct geometry_request *request, Room room)
{
    uint64_t total = room.counts[0] * room.counts[1] * room.counts[2];
    uint64_t runs = has(request, OMPICC_HAS_INNER_LOOP)
                        ? (uint64_t)request->device->units * CPU_RUNS_PER_UNIT
                        : smaller(request->device->units, divide_up(total, LEAST_CPU_RUN));
    runs = smaller(runs, room.groups);
    for (int axis = 2; axis >= 0; axis--) {
        grid->groups[axis] = (unsigned)smaller(runs, room.counts[axis]);
        runs /= grid->groups[axis];
    }
}

static void shape_flat(struct geometry *grid, const struct geometry_request *request,
                       unsigned variant, Room room)
{
    /* For loops whose counts only the device knows. */
    static const uint64_t guesses[3][3] = {{1 << 20, 1, 1}, {1024, 1024, 1}, {128, 128, 64}};
    for (int axis = 0; axis < 3; axis++) {
        uint64_t tile = (variant & OMPICC_VARIANT_TILED) && is_worth_tiling(request)
                            ? or_else(request->traits->tile[axis], 1)
                            : 1;
        uint64_t guess =
            request->shape.is_exact ? 1 : guesses[request->traits->dimensions - 1][axis];
        room.counts[axis] = divide_up(or_else(request->shape.counts[axis], guess), tile);
    }
    uint64_t teams = team_bound(request), threads = thread_bound(request);
    if (!request->device->is_cpu) {
        room.groups = smaller(room.groups, teams);
        shape_gpu_flat(grid, request, variant, room);
        return;
    }
    if (teams != unbounded && threads != unbounded)
        room.groups = smaller(room.groups, teams * threads);
    shape_cpu_flat(grid, request, room);
}

static uint64_t team_count(const struct geometry_request *request, Room room, uint64_t per_group)
{
    if (!has(request, OMPICC_HAS_TEAMS))
        return 1;
    if (request->teams)
        return request->teams;
    uint64_t units = request->device->units;
    if (!has(request, OMPICC_DISTRIBUTES))
        return units;
    uint64_t most = request->device->is_cpu ? units * (room.group_size == 1 ? CPU_RUNS_PER_UNIT : 1)
                                            : room.resident_groups * per_group;
    uint64_t count = iteration_count(request);
    if (!count)
        return most;
    if (has(request, OMPICC_DISTRIBUTES_THREADS))
        count = divide_up(count, room.group_size);
    bool is_capped = request->device->is_cpu || has(request, OMPICC_REDUCES | OMPICC_SEES_GEOMETRY |
                                                                 OMPICC_DISTRIBUTES_THREADS);
    return is_capped ? smaller(count, most) : count;
}

static void shape_teams(struct geometry *grid, const struct geometry_request *request,
                        unsigned variant, Room room)
{
    bool warps = variant & OMPICC_VARIANT_WARP_TEAMS;
    uint64_t per_group = warps ? smaller(room.group_size / WARP, WARP_TEAMS_PER_GROUP)
                         : variant & OMPICC_VARIANT_THREAD_TEAMS ? room.group_size
                                                                 : 1;
    grid->group_size[0] = warps ? WARP : (unsigned)room.group_size;
    grid->group_size[1] = warps ? (unsigned)per_group : 1;
    uint64_t groups = divide_up(team_count(request, room, per_group), per_group);
    grid->groups[0] =
        (unsigned)smaller(smaller(groups, room.groups), most_threads_along_x / room.group_size);
}

struct geometry geometry_choose(const struct geometry_request *request, unsigned variant,
                                const struct geometry_kernel *kernel)
{
    struct geometry grid = {.groups = {1, 1, 1}, .group_size = {1, 1, 1}};
    uint64_t team_bytes = request->traits->team_bytes +
                          (has(request, OMPICC_REDUCES) ? request->shape.team_bytes : 0);
    uint64_t alignment = request->device->is_cpu || team_bytes > CACHE_LINE ? CACHE_LINE : 8;
    grid.team_bytes = divide_up(team_bytes, alignment) * alignment;
    if (has(request, OMPICC_USES_STACK))
        grid.stack_bytes =
            divide_up(request->stack_bytes + request->shape.stack_bytes, CACHE_LINE) * CACHE_LINE;

    uint64_t most_threads = larger(memory_budget / or_else(grid.stack_bytes, 1), 1);
    uint64_t least_size = variant & OMPICC_VARIANT_SHUFFLES ? WARP : 1;
    uint64_t wanted = variant & (OMPICC_VARIANT_WARP_TEAMS | OMPICC_VARIANT_THREAD_TEAMS)
                          ? WARP * WARP_TEAMS_PER_GROUP
                          : wanted_group_size(request);
    Room room = {.group_size = smaller(smaller(wanted, kernel->largest_group), most_threads)};
    room.group_size = larger(room.group_size / least_size, 1) * least_size;
    room.groups = grid.team_bytes
                      ? larger(memory_budget / (grid.team_bytes * WARP_TEAMS_PER_GROUP), 1)
                      : unbounded;
    room.resident_groups = request->device->units *
                           larger(or_else(kernel->resident_threads, 1024) / room.group_size, 1);
    if (grid.stack_bytes)
        room.groups = smaller(smaller(room.groups, larger(room.resident_groups, request->teams)),
                              larger(most_threads / room.group_size, 1));

    struct geometry_request whole = with_absorbed_loops(request);
    if (request->traits->form == OMPICC_FORM_FLAT)
        shape_flat(&grid, &whole, variant, room);
    else
        shape_teams(&grid, request, variant, room);

    uint64_t groups = (uint64_t)grid.groups[0] * grid.groups[1] * grid.groups[2];
    uint64_t teams = groups * (variant & OMPICC_VARIANT_WARP_TEAMS ? grid.group_size[1] : 1);
    grid.scratch_bytes = grid.team_bytes ? OMPICC_SCRATCH_HEADER + teams * grid.team_bytes : 0;
    grid.stacks_bytes =
        grid.stack_bytes * groups * grid.group_size[0] * grid.group_size[1] * grid.group_size[2];
    grid.thread_limit =
        smaller(or_else(request->thread_limit, unbounded), request->device->largest_group);
    return grid;
}
