/* Rewrites a directive's line into one that the host compiler takes, be it as old as gcc 12.
 *
 * Some leaves go: `target`, the `teams` and `distribute` of a region that runs as one team, and
 * those that only advise. Their data-sharing clauses become private copies. A clause that is too
 * new is replaced by an older one that promises at least as much. */
#include "splice/splicer.h"

#include <string.h>

typedef struct {
    const HostRegion *region;
    const Directive *first, *last;
    DirectiveSet written; /* The leaves of the line. */
    DirectiveSet kept;    /* Those that the host compiler sees. */
    const char *name;     /* Of the latter. */
} Line;

static bool is_one_team(const HostRegion *region)
{
    return region && !region->keeps_teams;
}

static bool runs_at_execution(const Directive *error)
{
    const Clause *at = directive_clause(error, CLAUSE_AT);
    return at && at->keyword == KEYWORD_EXECUTION;
}

/* gcc 12 gives the threads of a `for simd` wrong starting values for a `linear` variable. */
static bool spoils_linear(const Directive *simd)
{
    const Directive *shared = simd->outer_leaf;
    return directive_is(shared, ON(FOR)) && directive_clause(simd, CLAUSE_LINEAR) &&
           !directive_item(simd, CLAUSE_LINEAR, simd->nest->loops.items[0].variable);
}

static bool is_dropped(const HostRegion *region, const Directive *leaf)
{
    if (directive_is(leaf, ON(TEAMS) | ON(DISTRIBUTE)))
        return is_one_team(region);
    if (leaf->kind == DIRECTIVE_SIMD)
        return region && spoils_linear(leaf);
    if (leaf->kind == DIRECTIVE_SCOPE) /* clang cannot compile it. */
        return !directive_clause(leaf, CLAUSE_REDUCTION);
    if (leaf->kind == DIRECTIVE_ERROR)
        return !runs_at_execution(leaf);
    return directive_is(leaf, ON_DEVICE_CONSTRUCTS | ON(ASSUME));
}

static Keyword loop_binding(const Directive *loop)
{
    const Clause *bind = directive_clause(loop, CLAUSE_BIND);
    if (bind)
        return bind->keyword;
    const Directive *around = directive_enclosing(loop, ~(ON(METADIRECTIVE) | ON(ASSUME)));
    if (around && around->kind == DIRECTIVE_TEAMS)
        return KEYWORD_TEAMS;
    return around && around->kind == DIRECTIVE_PARALLEL ? KEYWORD_PARALLEL : KEYWORD_THREAD;
}

static Line read_line(const HostRegion *region, const Directive *first)
{
    Line line = {.region = region, .first = first, .name = ""};
    for (const Directive *leaf = first; leaf; leaf = leaf->inner_leaf) {
        line.last = leaf;
        line.written |= DIRECTIVE_BIT(leaf->kind);
        if (is_dropped(region, leaf))
            continue;
        bool shares_in_team = leaf->kind == DIRECTIVE_LOOP && is_one_team(region) &&
                              loop_binding(leaf) == KEYWORD_TEAMS;
        line.kept |= shares_in_team ? ON(PARALLEL) | ON(FOR) : DIRECTIVE_BIT(leaf->kind);
        line.name = arena_format("%s %s", line.name,
                                 shares_in_team ? "parallel for" : directive_name(leaf->kind));
    }
    return line;
}

static bool limits_threads(const Line *line)
{
    if (!line->region)
        return false;
    const DeviceConstruct *region = line->region->construct;
    return directive_clause(region->directive, CLAUSE_THREAD_LIMIT) ||
           (region->teams && directive_clause(region->teams, CLAUSE_THREAD_LIMIT));
}

static const char *item_list(ItemList items)
{
    const char *text = NULL;
    FOR_EACH (item, items)
        text = text ? arena_format("%s, %s", text, item->text) : item->text;
    return text;
}

static const char *rewrite_if(const Line *line, const Clause *clause)
{
    DirectiveSet leaves = line->kept & clause_places(CLAUSE_IF) & ~ON(TEAMS);
    if (!(clause->leaves ? clause->leaves & leaves : leaves))
        return "";
    /* The device construct has evaluated it already. */
    bool is_known =
        !clause->leaves && line->region && line->first == line->region->construct->directive;
    return is_known ? "if(ompicc_if)" : clause->text;
}

static bool depends_on_all_memory(const Clause *clause)
{
    if (clause->kind != CLAUSE_DEPEND)
        return false;
    FOR_EACH (item, clause->items) {
        if (!item->base.expr)
            return true;
    }
    return false;
}

static const char *replace_word(const char *text, const char *word, const char *replacement)
{
    const char *found = strstr(text, word);
    return found ? arena_format("%.*s%s%s", (int)(found - text), text, replacement,
                                found + strlen(word))
                 : text;
}

static const char *rewrite_depend(const Line *line, const Clause *clause)
{
    if (depends_on_all_memory(clause) && line->first->kind != DIRECTIVE_DEPOBJ)
        return "";
    return clause->keyword == KEYWORD_INOUTSET ? replace_word(clause->text, "inoutset", "inout")
                                               : clause->text;
}

static const char *rewrite_doacross(const Clause *clause)
{
    const char *kind = strchr(clause->text, '(') + 1;
    kind += strspn(kind, " \t");
    return !strncmp(kind, "source", strlen("source")) ? "depend(source)"
                                                      : arena_format("depend(%s", kind);
}

/* Returns "" for a clause that is left out. */
static const char *rewrite_clause(const Line *line, const Clause *clause)
{
    bool lost_leaves = line->kept != line->written;
    if (!(clause_places(clause->kind) & line->kept))
        return "";
    switch ((int)clause->kind) {
    case CLAUSE_IF:
        return rewrite_if(line, clause);
    case CLAUSE_DEPEND:
        return line->written & ON(TARGET) ? "" : rewrite_depend(line, clause);
    case CLAUSE_DOACROSS:
        return rewrite_doacross(clause);
    case CLAUSE_NOWAIT:
        return (line->written & ON(TARGET)) || clause->value.expr || (line->kept & ON(TASKWAIT))
                   ? ""
                   : clause->text;
    case CLAUSE_DEFAULT:
        return line->region && clause->keyword == KEYWORD_NONE ? "" : clause->text;
    case CLAUSE_ALLOCATE:
        return lost_leaves || (line->kept & ON(SCOPE)) ? "" : clause->text;
    case CLAUSE_PRIVATE:
    case CLAUSE_FIRSTPRIVATE:
        return line->kept & ON(SCOPE) ? "" : clause->text;
    case CLAUSE_LINEAR:
        return arena_format("linear(%s: %s)", item_list(clause->items),
                            clause->value.expr ? clause->value.text : "1");
    case CLAUSE_NUM_TEAMS:
        return line->region ? "num_teams(ompicc_construct.num_teams)" : clause->text;
    case CLAUSE_THREAD_LIMIT:
        return line->region ? "" : clause->text;
    case CLAUSE_NUM_THREADS:
        return limits_threads(line) ? "" : arena_format("num_threads(%s)", clause->value.text);
    case CLAUSE_SEVERITY:
    case CLAUSE_MESSAGE:
        return line->kept & ON(PARALLEL) ? "" : clause->text;
    case CLAUSE_MEMSCOPE:
        return "";
    default:
        return clause->text;
    }
}

static const char *added_clauses(const Line *line)
{
    if ((line->kept & ON(PARALLEL)) && limits_threads(line)) {
        const char *wanted = "0";
        FOR_EACH (clause, line->first->written) {
            if (clause->kind == CLAUSE_NUM_THREADS)
                wanted = clause->value.text;
        }
        return arena_format(" num_threads(ompicc_host_threads(%s, ompicc_construct.thread_limit))",
                            wanted);
    }
    /* The construct that told its binding may be gone. */
    if ((line->kept & ON(LOOP)) && line->region && !directive_clause(line->last, CLAUSE_BIND) &&
        loop_binding(line->last) == KEYWORD_THREAD)
        return " bind(thread)";
    return "";
}

static void write_line(Writer *writer, const Line *line)
{
    const char *clauses = added_clauses(line);
    bool is_changed = line->kept != line->written || *clauses;
    FOR_EACH (clause, line->first->written) {
        if (!clause->text)
            continue;
        const char *text = rewrite_clause(line, clause);
        is_changed |= text != clause->text;
        if (*text)
            clauses = arena_format("%s %s", clauses, text);
    }
    if (!is_changed)
        writer_line(writer, "#pragma omp %s", line->first->text);
    else if (line->first->items.count)
        writer_line(writer, "#pragma omp%s(%s)%s", line->name, item_list(line->first->items),
                    clauses);
    else
        writer_line(writer, "#pragma omp%s%s", line->name, clauses);
}

typedef struct {
    DeclList fresh, copied;
    Table seen;
} Copies;

static bool hands_back(const Line *line, const Decl *variable)
{
    return directive_item(line->last, CLAUSE_LASTPRIVATE, variable) ||
           directive_item(line->last, CLAUSE_LINEAR, variable);
}

/* In one team the last iteration is also the last to run, so `lastprivate` needs no copy. */
static void add_copy(const Line *line, Copies *copies, DeclList *list, Decl *variable)
{
    if (hands_back(line, variable) || table_get(&copies->seen, variable) ||
        (type_qualifiers(variable->type) & QUALIFIER_CONST))
        return;
    table_put(&copies->seen, variable, variable);
    LIST_PUSH(*list, variable);
}

static void add_copies(const Line *line, const Directive *leaf, Copies *copies)
{
    FOR_EACH (clause, leaf->clauses) {
        FOR_EACH (item, clause->items) {
            if (clause->kind == CLAUSE_PRIVATE)
                add_copy(line, copies, &copies->fresh, item->variable);
            else if (clause->kind == CLAUSE_FIRSTPRIVATE)
                add_copy(line, copies, &copies->copied, item->variable);
        }
    }
    if (!leaf->nest)
        return;
    FOR_EACH (loop, leaf->nest->loops) {
        if (!loop->declares_variable)
            add_copy(line, copies, &copies->fresh, loop->variable);
    }
}

/* A `parallel` of one thread does what plain copies cannot. */
static void write_team_carrier(Writer *writer, const Line *line, const Directive *teams)
{
    const char *clauses = "";
    FOR_EACH (clause, teams->clauses) {
        bool reduces = clause->kind == CLAUSE_REDUCTION && !line->kept;
        bool privatizes =
            clause->kind == CLAUSE_DEFAULT &&
            (clause->keyword == KEYWORD_PRIVATE || clause->keyword == KEYWORD_FIRSTPRIVATE);
        if ((reduces || privatizes ||
             (clause->kind == CLAUSE_SHARED && directive_clause(teams, CLAUSE_DEFAULT))) &&
            clause->text)
            clauses = arena_format("%s %s", clauses, clause->text);
    }
    if (!*clauses)
        return;
    writer_line(writer, "#pragma omp parallel if(0) shared(ompicc_construct)%s", clauses);
    writer_open_block(writer);
}

/* A `parallel` on the same line takes the clauses of the leaves that are gone. */
static void write_lost_privates(Splicer *splicer, const Line *line)
{
    if (line->kept & ON(PARALLEL))
        return;
    Copies copies = {0};
    for (const Directive *leaf = line->first; leaf; leaf = leaf->inner_leaf) {
        if (!directive_is(leaf, ON(TEAMS) | ON(DISTRIBUTE)) || !is_one_team(line->region))
            continue;
        if (leaf->kind == DIRECTIVE_TEAMS)
            write_team_carrier(&splicer->writer, line, leaf);
        add_copies(line, leaf, &copies);
    }
    write_private_copies(splicer, copies.fresh, copies.copied);
}

static void splice_scope(Splicer *splicer, const Line *line, Stmt *stmt)
{
    Writer *writer = &splicer->writer;
    writer_open_block(writer);
    int depth = writer->depth;
    if (line->kept)
        write_line(writer, line);
    Copies copies = {0};
    add_copies(line, line->first, &copies);
    write_private_copies(splicer, copies.fresh, copies.copied);
    splice_body(splicer, stmt);
    writer_close_to(writer, depth);
    if (!line->kept && !directive_clause(line->first, CLAUSE_NOWAIT))
        writer_line(writer, "#pragma omp barrier");
}

static bool is_ordered_with_all_tasks(const Line *line)
{
    if (!directive_is(line->first, ON(TASK)))
        return false;
    FOR_EACH (clause, line->first->clauses) {
        if (depends_on_all_memory(clause))
            return true;
    }
    return false;
}

void splice_host_directive(Splicer *splicer, Stmt *stmt)
{
    Writer *writer = &splicer->writer;
    Line line = read_line(splicer->region, stmt->directive.directive);
    if (line.written & ON(SCOPE)) {
        splice_scope(splicer, &line, stmt);
        return;
    }
    bool is_fenced = is_ordered_with_all_tasks(&line);
    if (is_fenced) {
        writer_open_block(writer);
        writer_line(writer, "#pragma omp taskwait");
    }
    write_lost_privates(splicer, &line);
    if (line.kept)
        write_line(writer, &line);
    splice_body(splicer, stmt);
    if (is_fenced)
        writer_line(writer, "#pragma omp taskwait");
}
