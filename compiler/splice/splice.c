/* The host's code is never reprinted. The text is copied, and a walk over the functions that hold
 * directives stops the copy at each one that the host compiler must not see as it is. */
#include "ast/walk.h"
#include "base/text.h"
#include "splice/splicer.h"

#include <stdlib.h>
#include <string.h>

/* calls.h, tasks.h and image.h, by embed_headers.py. */
extern const char runtime_declarations[];

const char *splicer_name(Splicer *splicer, const char *role)
{
    return arena_format("ompicc_%s_%d", role, ++splicer->name_count);
}

const char *splicer_literal(const char *text)
{
    Text literal;
    text_write_literal(text_open(&literal), text, strlen(text));
    return text_close(&literal);
}

/* Writes a line of leaves, from `stmt` inwards, with its statement. */
static void splice_directive(Splicer *splicer, Stmt *stmt);

static bool replace_directive(Walker *walker, Stmt *stmt)
{
    Splicer *splicer = walker->context;
    if (stmt->kind != STMT_DIRECTIVE)
        return true;
    if (!stmt->directive.directive->is_analyzed)
        return true;
    writer_copy(&splicer->writer, stmt->directive.line.begin);
    splice_directive(splicer, stmt);
    writer_seek(&splicer->writer, stmt->span.end);
    return false;
}

static void replace_directives(Splicer *splicer, Stmt *stmt)
{
    walk_stmt(&(Walker){.stmt = replace_directive, .context = splicer}, stmt);
}

void splice_text(Splicer *splicer, Stmt *stmt, const char *begin, const char *end)
{
    const char *origin = splicer->writer.origin;
    writer_seek(&splicer->writer, begin);
    replace_directives(splicer, stmt);
    writer_copy(&splicer->writer, end);
    splicer->writer.origin = origin;
}

void splice_body(Splicer *splicer, Stmt *stmt)
{
    while (stmt->directive.directive->inner_leaf)
        stmt = stmt->directive.body;
    Stmt *body = stmt->directive.body;
    if (!body)
        return;
    /* clang lets braces stand between a directive and its loop, and gcc does not. */
    Stmt *bare = stmt->directive.directive->nest ? directive_sole_statement(body) : body;
    splice_text(splicer, bare, bare == body ? stmt->directive.line.end : bare->span.begin,
                bare->span.end);
}

static const char *conjunction(const Alternative *alternative)
{
    const char *text = "1";
    FOR_EACH (condition, alternative->conditions)
        text = arena_format("%s && (%s)", text, condition->text);
    return text;
}

static void splice_alternative(Splicer *splicer, Stmt *stmt, const Alternative *alternative)
{
    Stmt *chosen = alternative->stmt;
    if (chosen == stmt->directive.body) {
        splice_body(splicer, stmt);
    } else if (chosen->kind == STMT_BLOCK) { /* A stand-alone directive, and then the body. */
        writer_open_block(&splicer->writer);
        splice_directive(splicer, chosen->block.items[0]);
        splice_body(splicer, stmt);
    } else {
        splice_directive(splicer, chosen);
    }
}

static void splice_metadirective(Splicer *splicer, Stmt *stmt)
{
    Writer *writer = &splicer->writer;
    AlternativeList alternatives = stmt->directive.directive->on_host;
    if (alternatives.count == 1) {
        splice_alternative(splicer, stmt, alternatives.items);
        return;
    }
    writer_open_block(writer);
    int depth = writer->depth;
    FOR_EACH (alternative, alternatives) {
        writer_open(writer, "%sif (%s)", alternative == alternatives.items ? "" : "else ",
                    conjunction(alternative));
        splice_alternative(splicer, stmt, alternative);
        writer_close_to(writer, depth);
    }
}

static void splice_device_construct(Splicer *splicer, Stmt *stmt)
{
    const Directive *directive = stmt->directive.directive;
    const DeviceConstruct *construct = plan_construct_of(splicer->plan, directive);
    if (!construct) /* It is inside a region, whose host version is already where it leads. */
        splice_host_directive(splicer, stmt);
    else if (directive->kind == DIRECTIVE_TARGET)
        splice_target(splicer, construct);
    else if (directive->kind == DIRECTIVE_TARGET_DATA)
        splice_target_data(splicer, construct);
    else
        splice_data_motion(splicer, construct);
}

static void splice_directive(Splicer *splicer, Stmt *stmt)
{
    const Directive *directive = stmt->directive.directive;
    int depth = splicer->writer.depth;
    splicer->writer.origin = stmt->directive.line.begin;
    splicer->hoisted = (Table){0};
    if (directive_is(directive, ON_DEVICE_CONSTRUCTS))
        splice_device_construct(splicer, stmt);
    else if (directive_is(directive, ON_TRANSFORMATIONS))
        splice_transformation(splicer, stmt);
    else if (directive->kind == DIRECTIVE_METADIRECTIVE)
        splice_metadirective(splicer, stmt);
    else if (directive->kind == DIRECTIVE_DISPATCH)
        splice_dispatch(splicer, stmt);
    else if (directive->kind == DIRECTIVE_INTEROP)
        splice_interop(splicer, directive);
    else
        splice_host_directive(splicer, stmt);
    writer_close_to(&splicer->writer, depth);
}

static int compare_bodies(const void *left, const void *right)
{
    const char *a = (*(Decl *const *)left)->definition->body_span.begin;
    const char *b = (*(Decl *const *)right)->definition->body_span.begin;
    return (a > b) - (a < b);
}

/* In source order; one may come twice. */
static DeclList functions_to_splice(const Unit *unit, const Plan *plan)
{
    DeclList functions = {0};
    FOR_EACH (function, unit->functions_with_directives)
        LIST_PUSH(functions, *function);
    FOR_EACH (symbol, plan->functions) {
        if (symbol->decl->definition->has_directives)
            LIST_PUSH(functions, symbol->decl);
    }
    if (functions.count)
        qsort(functions.items, functions.count, sizeof(Decl *), compare_bodies);
    return functions;
}

static bool find_orphaned_loop(Walker *walker, Stmt *stmt)
{
    if (stmt->kind != STMT_DIRECTIVE)
        return true;
    *(bool *)walker->context |= stmt->directive.directive->kind == DIRECTIVE_LOOP;
    return false;
}

static bool has_orphaned_loop(const Plan *plan)
{
    bool is_found = false;
    FOR_EACH (symbol, plan->functions) {
        if (symbol->decl->definition->has_directives)
            walk_stmt(&(Walker){.stmt = find_orphaned_loop, .context = &is_found},
                      symbol->decl->definition->body);
    }
    return is_found;
}

/* It follows the first line markers, from which the host compiler takes the file's name. */
static void write_prelude(Writer *writer)
{
    writer_copy(writer, writer_first_code(writer));
    FILE *out = writer_own_lines(writer);
    fputs(runtime_declarations, out);
    fputs("static struct ompicc_unit *ompicc_this_unit(void);\n", out);
}

void splice_unit(FILE *out, Unit *unit, const Plan *plan, const Image *image, SpliceOptions options)
{
    HostEditList edits = edits_collect(unit, plan);
    Splicer splicer = {.writer = writer_make(out, unit->text, edits, options.omits_lines),
                       .plan = plan,
                       .has_orphaned_loop = has_orphaned_loop(plan)};
    FOR_EACH (region, plan->regions)
        table_put(&splicer.region_entries, *region, region);
    write_prelude(&splicer.writer);

    DeclList functions = functions_to_splice(unit, plan);
    FOR_EACH (function, functions) {
        if (function == functions.items || function[-1] != *function)
            replace_directives(&splicer, (*function)->definition->body);
    }
    writer_copy(&splicer.writer, unit->text.end);

    writer_own_lines(&splicer.writer);
    write_file_layouts(out, plan);
    write_image(out, unit, plan, image);
}
