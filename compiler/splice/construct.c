/* A device construct becomes a block that fills one `struct ompicc_construct` and hands it to the
 * runtime. The names in the block are the same for every construct, and an inner one hides them.
 * All that it uses is declared inside it, so an enclosing `default(none)` has nothing to object to.
 */
#include "splice/splicer.h"

static void write_dependence(Splicer *splicer, const Clause *clause, const Item *item)
{
    Writer *writer = &splicer->writer;
    if (!item->base.expr) {
        writer_line(writer, "ompicc_depend(&ompicc_dependences, 0, OMPICC_DEPEND_ALL_MEMORY);");
        return;
    }
    Place place = write_place(splicer, item);
    if (clause->keyword == KEYWORD_DEPOBJ)
        writer_line(writer, "ompicc_depend_on_object(&ompicc_dependences, %s, sizeof *%s);",
                    place.begin, place.begin);
    else
        writer_line(writer, "ompicc_depend(&ompicc_dependences, %s, OMPICC_DEPEND_%s);",
                    place.begin, clause->keyword == KEYWORD_IN ? "IN" : "OUT");
}

static void write_dependences(Splicer *splicer, const Directive *directive)
{
    Writer *writer = &splicer->writer;
    int depth = writer->depth;
    writer_line(writer, "struct ompicc_dependences ompicc_dependences = {0};");
    FOR_EACH (clause, directive->clauses) {
        if (clause->kind != CLAUSE_DEPEND)
            continue;
        write_iterators(splicer, clause->iterators);
        FOR_EACH (item, clause->items)
            write_dependence(splicer, clause, item);
        writer_close_to(writer, depth);
    }
}

static void write_await(Splicer *splicer, const Directive *directive)
{
    if (!directive_clause(directive, CLAUSE_DEPEND))
        return;
    write_dependences(splicer, directive);
    writer_line(&splicer->writer, "ompicc_await(&ompicc_dependences);");
}

/* The copy of a task reduction's variable belongs to a thread, and only while its task runs. */
static bool is_deferred(const Directive *directive)
{
    return directive_clause(directive, CLAUSE_NOWAIT) &&
           !directive_clause(directive, CLAUSE_IN_REDUCTION);
}

static bool any_is_deferred(DeviceConstructList constructs)
{
    FOR_EACH (construct, constructs) {
        if (is_deferred((*construct)->directive))
            return true;
    }
    return false;
}

bool constructs_defer(const Plan *plan)
{
    return any_is_deferred(plan->regions) || any_is_deferred(plan->data_constructs);
}

static void write_task_reductions(Splicer *splicer, const Directive *directive)
{
    const char *clauses = "";
    FOR_EACH (clause, directive->clauses) {
        if (clause->kind == CLAUSE_IN_REDUCTION)
            clauses = arena_format("%s %s", clauses, clause->text);
    }
    if (!*clauses)
        return;
    writer_line(&splicer->writer, "#pragma omp task if(0) default(shared)%s", clauses);
    writer_open_block(&splicer->writer);
}

/* Under a false `if` the items are not evaluated: `if(p) map(p->values[:n])` is valid. */
static void write_mappings(Splicer *splicer, const DeviceConstruct *construct)
{
    Writer *writer = &splicer->writer;
    int depth = writer->depth;
    bool uses_list = items_need_list(construct);
    if (uses_list)
        writer_line(writer, "struct ompicc_list ompicc_list = {0};");
    else if (construct->maps.count)
        writer_line(writer, "struct ompicc_item ompicc_items[%zu];", construct->maps.count);

    const Clause *condition = directive_clause(construct->directive, CLAUSE_IF);
    if (condition) {
        writer_line(writer, "const int ompicc_if = !!(%s);", condition->value.text);
        writer_line(writer, "if (!ompicc_if) ompicc_construct.flags |= OMPICC_IF_FALSE;");
        writer_open(writer, "else");
    }
    write_items(splicer, construct);
    if (uses_list)
        writer_line(writer, "ompicc_construct.items = ompicc_list.items, "
                            "ompicc_construct.item_count = ompicc_list.count;");
    else if (construct->maps.count)
        writer_line(writer,
                    "ompicc_construct.items = ompicc_items, ompicc_construct.item_count = %zu;",
                    construct->maps.count);
    writer_close_to(writer, depth);
}

static void write_description(Splicer *splicer, const Directive *directive)
{
    Writer *writer = &splicer->writer;
    writer_line(writer, "static const struct ompicc_site ompicc_site = {%d, 0, %s, %s};",
                directive->at.line, splicer_literal(directive->at.file),
                splicer_literal(directive->pragma.function->name));
    const Clause *device = directive_clause(directive, CLAUSE_DEVICE);
    writer_line(
        writer, "struct ompicc_construct ompicc_construct = {.site = &ompicc_site%s};",
        device ? arena_format(", .flags = OMPICC_HAS_DEVICE, .device = (%s)", device->value.text)
               : "");
}

static void open_construct(Splicer *splicer, const DeviceConstruct *construct)
{
    const Directive *directive = construct->directive;
    writer_open_block(&splicer->writer);
    if (is_deferred(directive))
        write_dependences(splicer, directive);
    else
        write_await(splicer, directive);
    write_task_reductions(splicer, directive);
    write_description(splicer, directive);
    write_mappings(splicer, construct);
}

static void write_release(Splicer *splicer, const DeviceConstruct *construct)
{
    if (items_need_list(construct))
        writer_line(&splicer->writer, "ompicc_list_free(&ompicc_list);");
}

static const char *runtime_call(const Directive *directive)
{
    static const struct {
        const char *function, *operation;
    } calls[] = {
        [DIRECTIVE_TARGET] = {"target", "TARGET"},
        [DIRECTIVE_TARGET_ENTER_DATA] = {"enter_data", "ENTER_DATA"},
        [DIRECTIVE_TARGET_EXIT_DATA] = {"exit_data", "EXIT_DATA"},
        [DIRECTIVE_TARGET_UPDATE] = {"update", "UPDATE"},
    };
    if (!is_deferred(directive))
        return arena_format("ompicc_%s(&ompicc_construct)", calls[directive->kind].function);
    Operand condition = directive_clause(directive, CLAUSE_NOWAIT)->value;
    return arena_format(
        "ompicc_defer(&ompicc_construct, OMPICC_OPERATION_%s, &ompicc_dependences, !!(%s))",
        calls[directive->kind].operation, condition.expr ? condition.text : "1");
}

/* Reads the bits without taking the variable's address, which would keep it out of registers. */
static const char *scalar_bits(const Decl *variable)
{
    static const char *const words[] = {[2] = "short", [4] = "int", [8] = "long"};
    if (type_is_integer(variable->type) || variable->type->kind == TYPE_POINTER)
        return arena_format("(unsigned long)%s", variable->name);
    return arena_format("(union {__typeof__(((void)0, %s)) value; unsigned %s bits;}){%s}.bits",
                        variable->name, words[type_size(variable->type)], variable->name);
}

static const char *capture_word(const DeviceConstruct *region, const Capture *capture)
{
    switch (capture->kind) {
    case CAPTURE_VALUE:
        return scalar_bits(capture->variable);
    case CAPTURE_POINTER:
        return arena_format("(unsigned long)%s", capture->variable->name);
    case CAPTURE_DEVICE_POINTER:
        return arena_format("(unsigned long)%s",
                            edits_spelling(region->directive, capture->variable));
    case CAPTURE_MAPPED:
    case CAPTURE_COPY:
        return arena_format("(unsigned long)&%s", capture->variable->name);
    case CAPTURE_DEVICE_ADDRESS:
        return arena_format("(unsigned long)&%s",
                            edits_spelling(region->directive, capture->variable));
    case CAPTURE_EXTENT:
        return capture->extent;
    }
    __builtin_unreachable();
}

static const char *capture_value(const DeviceConstruct *region, const Capture *capture,
                                 bool has_item_indices)
{
    static const char *const kinds[] = {
        [CAPTURE_VALUE] = "VALUE",
        [CAPTURE_POINTER] = "POINTER",
        [CAPTURE_DEVICE_POINTER] = "DEVICE_POINTER",
        [CAPTURE_MAPPED] = "MAPPED",
        [CAPTURE_DEVICE_ADDRESS] = "DEVICE_POINTER",
        [CAPTURE_COPY] = "COPY",
        [CAPTURE_EXTENT] = "VALUE",
    };
    const char *name = capture->variable ? capture->variable->name : "an array's length";
    const char *text =
        arena_format(".word = %s, .text = %s, .kind = OMPICC_CAPTURE_%s",
                     capture_word(region, capture), splicer_literal(name), kinds[capture->kind]);
    if (capture->kind == CAPTURE_COPY)
        return arena_format("%s, .size = sizeof %s", text, name);
    if (capture->map && has_item_indices)
        return arena_format("%s, .item = %td", text, capture->map - region->maps.items + 1);
    return text;
}

static void write_captures(Writer *writer, const DeviceConstruct *region)
{
    if (!region->captures.count)
        return;
    bool has_item_indices = !items_need_list(region);
    writer_line(writer, "const struct ompicc_capture ompicc_captures[] = {");
    FOR_EACH (capture, region->captures)
        writer_line(writer, "    {%s},", capture_value(region, capture, has_item_indices));
    writer_line(writer, "};");
    writer_line(
        writer,
        "ompicc_construct.captures = ompicc_captures, ompicc_construct.capture_count = %zu;",
        region->captures.count);
}

static void write_geometry(Writer *writer, const DeviceConstruct *region)
{
    const Directive *teams = region->teams;
    const Clause *count = teams ? directive_clause(teams, CLAUSE_NUM_TEAMS) : NULL;
    if (count && count->lower.expr)
        writer_line(writer, "(void)(%s);", count->lower.text);
    if (count)
        writer_line(writer, "ompicc_construct.num_teams = (%s);", count->value.text);

    const Clause *outer = directive_clause(region->directive, CLAUSE_THREAD_LIMIT);
    const Clause *inner = teams ? directive_clause(teams, CLAUSE_THREAD_LIMIT) : NULL;
    if (outer || inner)
        writer_line(writer, "ompicc_construct.thread_limit = (%s);",
                    (outer ? outer : inner)->value.text);
    if (outer && inner && !teams->outer_leaf) {
        writer_line(writer, "const long ompicc_limit = (%s);", inner->value.text);
        writer_line(writer, "if (ompicc_limit < ompicc_construct.thread_limit) "
                            "ompicc_construct.thread_limit = ompicc_limit;");
    }
}

void splice_target(Splicer *splicer, const DeviceConstruct *region)
{
    Writer *writer = &splicer->writer;
    open_construct(splicer, region);
    write_local_layouts(splicer, region);
    write_captures(writer, region);
    write_geometry(writer, region);
    DeviceConstruct *const *entry = table_get(&splicer->region_entries, region);
    writer_line(writer,
                "ompicc_construct.unit = ompicc_this_unit(), ompicc_construct.kernel = %td;",
                entry - splicer->plan->regions.items);

    int depth = writer->depth;
    writer_open(writer, "if (__builtin_expect(%s, 0))", runtime_call(region->directive));
    write_host_version(splicer, region);
    writer_close_to(writer, depth);
    write_release(splicer, region);
}

void splice_data_motion(Splicer *splicer, const DeviceConstruct *construct)
{
    open_construct(splicer, construct);
    writer_line(&splicer->writer, "%s;", runtime_call(construct->directive));
    write_release(splicer, construct);
}

/* Translates `base` by way of the item's storage at `begin`, outside of which it may lie. */
static const char *device_base(const char *begin, const char *base)
{
    return arena_format("(void *)((char *)ompicc_use_device(&ompicc_construct, (const void *)%s) - "
                        "((char *)%s - (char *)%s))",
                        begin, begin, base);
}

/* A pointer in memory cannot be hidden. The block's reads of it are edited to look at `view`. */
static void write_pointer_view(Splicer *splicer, const Item *item, const char *view)
{
    Place place = write_place(splicer, item);
    const char *pointer = arena_format("(%s)", place.pointer);
    writer_line(&splicer->writer,
                "struct { const volatile void *slot; __typeof__(%s) value; } %s = {&%s, %s};",
                pointer, view, pointer, device_base(place.begin, pointer));
}

/* A pointer is hidden by another of its name. Any other variable must keep its type and have a new
 * address, so the block's uses of it are edited to go through an alias. */
static void write_device_view(Splicer *splicer, const Clause *clause, const Item *item)
{
    Writer *writer = &splicer->writer;
    if (!item->variable) {
        error_at(item->at,
                 "'%s' is reached through a pointer that is not a variable; copy that "
                 "pointer to one and name it in 'use_device_ptr'",
                 item->text);
        return;
    }
    if (edits_pointer_view(clause, item)) {
        write_pointer_view(splicer, item, edits_pointer_view(clause, item));
        return;
    }
    const char *name = item->variable->name;
    bool needs_alias = edits_needs_alias(clause, item);
    const char *base = needs_alias ? arena_format("&%s", name) : name;
    const char *address = splicer_name(splicer, "address");
    const char *value =
        item_is_variable(item)
            ? arena_format("ompicc_use_device(&ompicc_construct, (const void *)%s)", base)
            : device_base(write_place(splicer, item).begin, base);
    writer_line(writer, "void *%s = %s;", address, value);
    writer_open_block(writer);
    writer_line(writer, "__typeof__(%s) %s = %s;", base,
                needs_alias ? edits_device_alias(item->variable) : name, address);
}

void splice_target_data(Splicer *splicer, const DeviceConstruct *construct)
{
    Writer *writer = &splicer->writer;
    open_construct(splicer, construct);
    writer_line(writer, "ompicc_data_begin(&ompicc_construct);");
    int depth = writer->depth;
    FOR_EACH (clause, construct->directive->clauses) {
        if (clause->kind != CLAUSE_USE_DEVICE_PTR && clause->kind != CLAUSE_USE_DEVICE_ADDR)
            continue;
        FOR_EACH (item, clause->items)
            write_device_view(splicer, clause, item);
    }
    splice_body(splicer, construct->stmt);
    writer_close_to(writer, depth);
    writer_line(writer, "ompicc_data_end(&ompicc_construct);");
    write_release(splicer, construct);
}

static void write_variant_choice(Writer *writer, const VariantCall *call)
{
    const char *choice = "-1";
    for (size_t i = call->replacements.count; i-- > 0;) {
        const char *condition = call->replacements.items[i].condition;
        choice = arena_format("(%s) ? %zu : %s", condition ? condition : "1", i, choice);
    }
    writer_line(writer, "const int ompicc_variant = %s;", choice);
}

/* The call itself is changed by edits.c. */
void splice_dispatch(Splicer *splicer, Stmt *stmt)
{
    Writer *writer = &splicer->writer;
    const Directive *directive = stmt->directive.directive;
    writer_open_block(writer);
    write_await(splicer, directive);
    FOR_EACH (call, splicer->plan->host_calls) {
        if (call->dispatch == directive)
            write_variant_choice(writer, call);
    }
    const Clause *device = directive_clause(directive, CLAUSE_DEVICE);
    if (device)
        writer_line(writer, "const int ompicc_device = ompicc_exchange_default_device(%s);",
                    device->value.text);
    splice_body(splicer, stmt);
    if (device)
        writer_line(writer, "ompicc_exchange_default_device(ompicc_device);");
}

static void write_interop_action(Writer *writer, const Clause *clause, const char *object)
{
    if (clause->kind == CLAUSE_INIT)
        writer_line(writer, "%s = (__typeof__(%s))ompicc_interop_init(&ompicc_construct, %d);",
                    object, object, clause_has_modifier(clause, MODIFIER_TARGETSYNC));
    else if (clause->kind == CLAUSE_USE)
        writer_line(writer, "ompicc_interop_use((unsigned long)%s);", object);
    else if (clause->kind == CLAUSE_DESTROY)
        writer_line(writer, "ompicc_interop_destroy((unsigned long)%s), %s = 0;", object, object);
}

/* To do at once what `nowait` allows to be put off is always right. */
void splice_interop(Splicer *splicer, const Directive *directive)
{
    writer_open_block(&splicer->writer);
    write_await(splicer, directive);
    write_description(splicer, directive);
    FOR_EACH (clause, directive->clauses) {
        FOR_EACH (item, clause->items)
            write_interop_action(&splicer->writer, clause, item->text);
    }
}
