/* Host code is quiet if it runs alike whether or not a kernel is still at work, and nothing outside
 * its thread can notice when it ran: it computes with ordinary variables and memory, and calls only
 * functions that do no more. Whether a kernel shares some of that memory is for the runtime to see.
 */
#pragma once

#include "planner/decisions.h"

/* These two accept NULL. */
bool quiet_expr(Expr *expr);
bool quiet_stmt(Stmt *stmt);

/* Whether all is quiet that the host does for a construct, before it calls the runtime. `also`, if
 * not NULL, must hold of each operand too. */
bool quiet_clauses(const DeviceConstruct *construct, bool also(Expr *));

/* Whether others may watch or change an object of the type. */
bool quiet_is_watched(Type *type);

/* Whether the statement itself may keep other threads waiting, or is not understood. */
bool quiet_stmt_may_linger(const Stmt *stmt);

/* Whether a property holds of all that a call of the function runs. `known` keeps the answers. */
bool quiet_function_is(Decl *function, Table *known, bool stmt_is(Stmt *), bool expr_is(Expr *));

/* Whether a call of the function surely runs the body that this unit has. */
bool quiet_knows_body(const Decl *function);
