#include "launch/geometry.h"

enum {
    ROW = 32, /* Neighbours along the first axis, whose accesses a GPU joins into one. */
    SUBGROUP_TEAMS_PER_GROUP = 4,
    MOST_GROUPS_ALONG_YZ = 65535,
    LONGEST_THREAD_LOOP = 8,    /* A longer inner loop is worth a sub-group. */
    LONGEST_LANE_LOOP = 16,     /* More iterations for each lane are worth a whole group. */
    LEAST_CPU_RUN = 1024,       /* Simple iterations that are worth waking a core for. */
    CPU_RUNS_PER_UNIT = 8,      /* Where iterations may be uneven. */
    UNEVEN_RUNS_PER_UNIT = 256, /* Where the user says that they are. */
    WAVES_IN_A_NEST = 12,
    MANY_WAVES = 8,
    CACHE_LINE = 64,
};

static const uint64_t unbounded = UINT64_MAX;
static const uint64_t most_threads_along_x = UINT64_C(1) << 30;
/* For all the stacks of a launch, and for all its scratch memory. */
static const uint64_t memory_budget = UINT64_C(512) << 20;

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

static uint64_t result(const struct geometry_request *request, enum ompicc_result which)
{
    return request->shape.results[which];
}

static unsigned units(const struct geometry_request *request)
{
    return request->device->facts->compute_units;
}

static unsigned lanes(const struct geometry_request *request)
{
    return request->device->kind->lanes;
}

/* With no fence but a group's own, locks and flushes are right only in a grid of one group. */
static uint64_t group_bound(const struct geometry_request *request)
{
    unsigned missed = module_misses(request->device, request->traits->flags);
    return missed & OMPICC_LACKS_FENCE && !request->device->facts->is_coherent ? 1 : unbounded;
}

/* Zero if it is not known. */
static uint64_t iteration_count(const struct geometry_request *request)
{
    const uint64_t *counts = request->shape.results;
    return counts[0] * counts[1] * counts[2];
}

/* Threads ---------------------------------------------------------------------------------------
 */

/* The most threads that the clauses allow a team. */
static uint64_t clause_threads(const struct geometry_request *request)
{
    if (!has(request, OMPICC_HAS_PARALLEL))
        return request->teams ? 1 : unbounded;
    uint64_t asked =
        result(request, OMPICC_RESULT_WANTS_MORE) ? 0 : result(request, OMPICC_RESULT_THREADS);
    return lesser(or_else(request->thread_limit, unbounded), or_else(asked, unbounded));
}

/* Few teams or tiny ones would leave most of a GPU idle, so it has more where no program could
 * tell. Threads that take memory or print stay as few as the user said. */
static bool ignores_clauses(const struct geometry_request *request)
{
    bool has_one_team = !has(request, OMPICC_HAS_TEAMS) || request->teams == 1;
    return has(request, OMPICC_ANY_GRID) && !(has_one_team && clause_threads(request) == 1) &&
           !has(request, OMPICC_USES_STACK | OMPICC_USES_HEAP | OMPICC_USES_OUTPUT);
}

static uint64_t thread_bound(const struct geometry_request *request)
{
    uint64_t bound = clause_threads(request);
    return bound < ROW && ignores_clauses(request) ? unbounded : bound;
}

/* The most teams that they allow a flat loop, which may pass itself off as one team. */
static uint64_t team_bound(const struct geometry_request *request)
{
    if (ignores_clauses(request))
        return unbounded;
    if (has(request, OMPICC_HAS_TEAMS))
        return or_else(request->teams, unbounded);
    return thread_bound(request) == unbounded ? unbounded : 1;
}

/* Whether there are many teams, and we are free to make them small. */
static bool has_many_free_teams(const struct geometry_request *request, uint64_t for_each_unit)
{
    return !request->device->kind->is_cpu && !request->teams &&
           thread_bound(request) == unbounded && !result(request, OMPICC_RESULT_THREADS) &&
           has(request, OMPICC_DISTRIBUTES) && !has(request, OMPICC_DISTRIBUTES_THREADS) &&
           iteration_count(request) >= units(request) * for_each_unit;
}

/* The facts, if any, that pack several teams in a group because their inner loops are short. */
static unsigned packing(const struct geometry_request *request)
{
    uint64_t inner = result(request, OMPICC_RESULT_INNER_COUNT);
    unsigned offered = request->traits->facts;
    if ((offered & OMPICC_FACT_THREAD_TEAMS) && inner && inner <= LONGEST_THREAD_LOOP &&
        !has(request, OMPICC_USES_STACK) &&
        has_many_free_teams(request, request->device->kind->group_size))
        return OMPICC_FACT_THREAD_TEAMS | OMPICC_FACT_ONE_THREAD;
    if ((offered & OMPICC_FACT_SUBGROUP_TEAMS) && lanes(request) > 1 &&
        inner <= (uint64_t)LONGEST_LANE_LOOP * lanes(request) && has_many_free_teams(request, 16))
        return OMPICC_FACT_SUBGROUP_TEAMS | OMPICC_FACT_WHOLE_SUBGROUPS;
    return 0;
}

/* On a CPU, teams are what runs in parallel, and threads only cost: a team has more than one if
 * the program could tell, or if there is one team and its threads are real. */
static uint64_t cpu_team_size(const struct geometry_request *request)
{
    bool threads_are_real = request->device->kind->is_native;
    bool is_one_team = !has(request, OMPICC_HAS_TEAMS) || request->teams == 1;
    uint64_t size = is_one_team && threads_are_real ? units(request) : 1;
    if (has(request, OMPICC_SEES_GEOMETRY)) {
        size = is_one_team ? greater(units(request), 2) : 1;
        size =
            greater(or_else(request->thread_limit, size), result(request, OMPICC_RESULT_THREADS));
    }
    return size;
}

/* Teams that are too few to fill the device make up for that in size. */
static uint64_t largest_useful_team(const struct geometry_request *request)
{
    enum { THREADS_A_UNIT = 2048 };
    uint64_t teams = or_else(request->teams, iteration_count(request));
    uint64_t share = teams ? (uint64_t)units(request) * THREADS_A_UNIT / teams : 0;
    return has(request, OMPICC_SEES_GEOMETRY)
               ? request->device->kind->group_size
               : greater(request->device->kind->group_size,
                         lesser(share, request->device->facts->largest_group));
}

static uint64_t gpu_team_size(const struct geometry_request *request)
{
    uint64_t size = request->device->kind->group_size;
    if (request->thread_limit)
        size = request->thread_limit;
    else if (!has(request, OMPICC_HAS_TEAMS) && !has(request, OMPICC_SEES_GEOMETRY))
        size = request->device->facts->largest_group;
    else if (has(request, OMPICC_DISTRIBUTES) && !has(request, OMPICC_DISTRIBUTES_THREADS))
        size =
            greater(greater(ROW, lanes(request)),
                    power_of_two_covering(or_else(result(request, OMPICC_RESULT_INNER_COUNT), 128),
                                          largest_useful_team(request)));
    return greater(size, result(request, OMPICC_RESULT_THREADS));
}

/* The size of a group, before the kernel's own limit is known. */
static uint64_t wanted_group_size(const struct geometry_request *request)
{
    if (request->traits->group_size)
        return request->traits->group_size;
    uint64_t size = 1;
    if (request->traits->form == OMPICC_FORM_FLAT && !request->device->kind->is_cpu)
        size = request->device->kind->group_size;
    else if (request->traits->form == OMPICC_FORM_TEAM)
        size = request->device->kind->is_cpu ? cpu_team_size(request) : gpu_team_size(request);
    return lesser(lesser(size, thread_bound(request)), request->device->facts->largest_group);
}

/* Facts -----------------------------------------------------------------------------------------
 */

/* With room for a signed counter to step once past the end. */
static bool is_narrow(const struct geometry_request *request)
{
    return request->shape.is_exact &&
           result(request, OMPICC_RESULT_LARGEST) < most_threads_along_x - (UINT64_C(1) << 20);
}

/* Whether nothing will keep the grid from having a thread for each iteration, or each tile. */
static bool is_one_pass(const struct geometry_request *request)
{
    const uint64_t *counts = request->shape.results;
    if (request->traits->form != OMPICC_FORM_FLAT &&
        iteration_count(request) > most_threads_along_x / wanted_group_size(request))
        return false;
    return team_bound(request) == unbounded && group_bound(request) == unbounded &&
           greater(counts[1], counts[2]) <= MOST_GROUPS_ALONG_YZ && is_narrow(request) &&
           !request->traits->team_bytes &&
           !has(request, OMPICC_REDUCES | OMPICC_HAS_TEAM_TOTALS | OMPICC_USES_STACK);
}

/* Those that follow from the size of a group that is one team. */
static unsigned group_facts(const struct geometry_request *request)
{
    uint64_t size = wanted_group_size(request);
    const OmpiccTarget *target = request->device->kind;
    if (target->lanes == 1 || size % target->lanes != 0 || size > OMPICC_MOST_SHUFFLING)
        return size == 1 ? OMPICC_FACT_ONE_THREAD : 0;
    /* Here every kernel can have a full group, unless its stacks are large. */
    bool is_full = size == target->group_size && !has(request, OMPICC_USES_STACK);
    return OMPICC_FACT_WHOLE_SUBGROUPS | (is_full ? OMPICC_FACT_FULL_GROUP : 0);
}

unsigned geometry_facts(const struct geometry_request *request)
{
    unsigned facts = (unsigned)or_else(packing(request), group_facts(request)) |
                     (request->is_distinct ? OMPICC_FACT_DISTINCT : 0) |
                     (request->is_aligned ? OMPICC_FACT_ALIGNED : 0) |
                     (is_narrow(request) ? OMPICC_FACT_NARROW : 0) |
                     (is_one_pass(request) ? OMPICC_FACT_ONE_PASS : 0);
    return facts & request->traits->facts;
}

/* Whether there would still be enough threads to fill the device. */
static bool is_worth_repeating(const struct geometry_request *request)
{
    const uint64_t *counts = request->shape.results;
    unsigned repeats = request->traits->repeats, size = request->device->kind->group_size;
    bool is_wide =
        request->traits->dimensions > 1 ? counts[0] >= ROW && counts[1] >= repeats : true;
    return repeats && is_wide && thread_bound(request) >= size &&
           iteration_count(request) / repeats >= (uint64_t)units(request) * size * 2;
}

/* Grids -----------------------------------------------------------------------------------------
 */

/* What a grid is to cover, and the most that it may have. */
typedef struct {
    uint64_t counts[3];
    uint64_t group_size, groups;
    uint64_t resident_groups;
    uint64_t least_width; /* Of a group, along the first axis. */
} Room;

static void fit_groups(struct geometry *grid, const Room *room, uint64_t most)
{
    for (int axis = 0; axis < 3; axis++) {
        uint64_t limit = axis ? MOST_GROUPS_ALONG_YZ : most_threads_along_x / grid->group_size[0];
        uint64_t needed = divide_up(room->counts[axis], grid->group_size[axis]);
        /* Every group gets the same number of rounds, or nearly. */
        uint64_t rounds = divide_up(needed, lesser(limit, most));
        grid->groups[axis] = (unsigned)divide_up(needed, rounds);
        most /= grid->groups[axis];
    }
}

static void shape_gpu_flat(struct geometry *grid, const struct geometry_request *request, Room room)
{
    bool is_nest = request->traits->dimensions > 1, is_long = has(request, OMPICC_HAS_INNER_LOOP);
    bool ends_with_totals = has(request, OMPICC_REDUCES | OMPICC_HAS_TEAM_TOTALS);
    /* Small groups pack better where threads are few, or need many registers, or where many waves
     * of them take uneven times. */
    uint64_t total = room.counts[0] * room.counts[1] * room.counts[2], size = room.group_size;
    if (is_long && !has(request, OMPICC_HAS_TEAM_TOTALS) &&
        size == request->device->kind->group_size) {
        if (!is_nest && total / size > room.resident_groups * MANY_WAVES)
            size /= 4;
        else if (total / size < UINT64_C(2) * units(request))
            size /= 2;
    }
    if (is_nest && (size & (size - 1)) == 0) {
        uint64_t width = is_long ? ROW : ends_with_totals ? size : 2 * ROW;
        width = power_of_two_covering(room.counts[0], lesser(width, size));
        /* A narrower group wastes less at the end of each row. */
        while (width > ROW &&
               divide_up(room.counts[0], width) * width > room.counts[0] + room.counts[0] / 16)
            width /= 2;
        width = greater(width, room.least_width);
        uint64_t rest = size / width;
        /* Where a thread has several rows already, its neighbours take the next planes. */
        bool is_deep = request->traits->repeats && room.counts[2] >= rest;
        grid->group_size[1] = is_deep ? 1 : (unsigned)power_of_two_covering(room.counts[1], rest);
        grid->group_size[2] = (unsigned)power_of_two_covering(
            room.counts[2], lesser(rest / grid->group_size[1], OMPICC_DEEPEST_GROUP));
    }
    grid->group_size[0] = (unsigned)(size / grid->group_size[1] / grid->group_size[2]);
    /* Each group pays for a total. But long-lived groups of a stencil drift apart, and no longer
     * find their neighbours' rows in the cache. */
    uint64_t most =
        ends_with_totals ? room.resident_groups * (is_nest ? WAVES_IN_A_NEST : 1) : unbounded;
    fit_groups(grid, &room, lesser(most, room.groups));
}

/* A core that has finished its own runs takes another's. */
static uint64_t cpu_runs(const struct geometry_request *request)
{
    return (uint64_t)units(request) *
           (has(request, OMPICC_IS_UNEVEN) ? UNEVEN_RUNS_PER_UNIT : CPU_RUNS_PER_UNIT);
}

/* Cuts the outermost loops first, which leaves the innermost long. */
static void shape_cpu_flat(struct geometry *grid, const struct geometry_request *request, Room room)
{
    uint64_t total = room.counts[0] * room.counts[1] * room.counts[2];
    uint64_t runs = has(request, OMPICC_HAS_INNER_LOOP)
                        ? cpu_runs(request)
                        : lesser(units(request), divide_up(total, LEAST_CPU_RUN));
    runs = lesser(runs, room.groups);
    for (int axis = 2; axis >= 0; axis--) {
        grid->groups[axis] = (unsigned)lesser(runs, room.counts[axis]);
        runs /= grid->groups[axis];
    }
}

static void shape_flat(struct geometry *grid, const struct geometry_request *request, Room room)
{
    /* For loops whose counts only the device knows. */
    static const uint64_t guesses[3][3] = {{1 << 20, 1, 1}, {1024, 1024, 1}, {128, 128, 64}};
    for (int axis = 0; axis < 3; axis++) {
        bool repeats = axis == (request->traits->dimensions > 1) && is_worth_repeating(request);
        uint64_t tile = repeats ? request->traits->repeats : 1;
        uint64_t guess =
            request->shape.is_exact ? 1 : guesses[request->traits->dimensions - 1][axis];
        room.counts[axis] =
            divide_up(or_else(request->shape.results[OMPICC_RESULT_COUNT_X + axis], guess), tile);
    }
    uint64_t teams = team_bound(request), threads = thread_bound(request);
    if (!request->device->kind->is_cpu) {
        room.groups = lesser(room.groups, teams);
        shape_gpu_flat(grid, request, room);
        return;
    }
    if (teams != unbounded && threads != unbounded)
        room.groups = lesser(room.groups, teams * threads);
    shape_cpu_flat(grid, request, room);
}

static uint64_t team_count(const struct geometry_request *request, Room room, uint64_t per_group)
{
    if (!has(request, OMPICC_HAS_TEAMS))
        return 1;
    if (request->teams)
        return request->teams;
    uint64_t cores = units(request);
    if (!has(request, OMPICC_DISTRIBUTES))
        return cores;
    uint64_t most = request->device->kind->is_cpu
                        ? (room.group_size == 1 ? cpu_runs(request) : cores)
                        : room.resident_groups * per_group;
    uint64_t count = iteration_count(request);
    if (!count)
        return most;
    if (has(request, OMPICC_DISTRIBUTES_THREADS))
        count = divide_up(count, room.group_size);
    bool is_capped =
        request->device->kind->is_cpu ||
        has(request, OMPICC_REDUCES | OMPICC_SEES_GEOMETRY | OMPICC_DISTRIBUTES_THREADS);
    return is_capped ? lesser(count, most) : count;
}

static void shape_teams(struct geometry *grid, const struct geometry_request *request,
                        unsigned facts, Room room)
{
    bool are_subgroups = facts & OMPICC_FACT_SUBGROUP_TEAMS;
    uint64_t per_group = are_subgroups
                             ? lesser(room.group_size / lanes(request), SUBGROUP_TEAMS_PER_GROUP)
                         : facts & OMPICC_FACT_THREAD_TEAMS ? room.group_size
                                                            : 1;
    grid->group_size[0] = are_subgroups ? lanes(request) : (unsigned)room.group_size;
    grid->group_size[1] = are_subgroups ? (unsigned)per_group : 1;
    uint64_t groups = divide_up(team_count(request, room, per_group), per_group);
    grid->groups[0] =
        (unsigned)lesser(lesser(groups, room.groups), most_threads_along_x / room.group_size);
}

bool geometry_keeps_teams(const struct geometry_request *request)
{
    return !has(request, OMPICC_SEES_GEOMETRY) || request->teams <= group_bound(request);
}

bool geometry_fits(const struct geometry_request *request)
{
    uint64_t size = request->traits->group_size, groups = result(request, OMPICC_RESULT_COUNT_X);
    return !size ||
           (!has(request, OMPICC_USES_STACK) && size <= request->device->facts->largest_group &&
            groups && groups <= lesser(INT32_MAX / size, group_bound(request)));
}

struct geometry geometry_choose(const struct geometry_request *request, unsigned facts,
                                const struct geometry_kernel *kernel)
{
    struct geometry grid = {.groups = {1, 1, 1},
                            .group_size = {1, 1, 1},
                            .thread_limit = lesser(or_else(request->thread_limit, unbounded),
                                                   request->device->facts->largest_group)};
    uint64_t team_bytes =
        request->traits->team_bytes +
        (has(request, OMPICC_REDUCES) ? result(request, OMPICC_RESULT_TEAM_BYTES) : 0);
    uint64_t alignment = request->device->kind->is_cpu || team_bytes > CACHE_LINE ? CACHE_LINE : 8;
    grid.team_bytes = divide_up(team_bytes, alignment) * alignment;
    if (has(request, OMPICC_USES_STACK))
        grid.stack_bytes = divide_up(request->stack_bytes + request->traits->stack_bytes +
                                         result(request, OMPICC_RESULT_STACK_BYTES),
                                     CACHE_LINE) *
                           CACHE_LINE;

    uint64_t most_threads = greater(memory_budget / or_else(grid.stack_bytes, 1), 1);
    uint64_t least_size = facts & OMPICC_FACT_WHOLE_SUBGROUPS ? lanes(request) : 1;
    uint64_t wanted = facts & (OMPICC_FACT_SUBGROUP_TEAMS | OMPICC_FACT_THREAD_TEAMS)
                          ? ROW * SUBGROUP_TEAMS_PER_GROUP
                          : wanted_group_size(request);
    Room room = {.group_size = lesser(lesser(wanted, kernel->largest_group), most_threads)};
    room.group_size = greater(room.group_size / least_size, 1) * least_size;
    room.least_width = request->device->kind->subgroups_span_rows ? 1 : least_size;
    room.groups = grid.team_bytes
                      ? greater(memory_budget / (grid.team_bytes * SUBGROUP_TEAMS_PER_GROUP), 1)
                      : unbounded;
    room.groups = lesser(room.groups, group_bound(request));
    room.resident_groups =
        units(request) * greater(or_else(kernel->resident_threads, 1024) / room.group_size, 1);
    if (grid.stack_bytes)
        room.groups = lesser(lesser(room.groups, greater(room.resident_groups, request->teams)),
                             greater(most_threads / room.group_size, 1));

    if (request->traits->group_size) {
        grid.groups[0] = (unsigned)result(request, OMPICC_RESULT_COUNT_X);
        grid.group_size[0] = request->traits->group_size;
    } else if (request->traits->form == OMPICC_FORM_FLAT) {
        shape_flat(&grid, request, room);
    } else {
        shape_teams(&grid, request, facts, room);
    }

    uint64_t groups = (uint64_t)grid.groups[0] * grid.groups[1] * grid.groups[2];
    grid.teams = groups * (facts & OMPICC_FACT_SUBGROUP_TEAMS ? grid.group_size[1] : 1);
    grid.scratch_bytes = grid.team_bytes ? OMPICC_SCRATCH_HEADER + grid.teams * grid.team_bytes : 0;
    grid.stacks_bytes =
        grid.stack_bytes * groups * grid.group_size[0] * grid.group_size[1] * grid.group_size[2];
    return grid;
}
