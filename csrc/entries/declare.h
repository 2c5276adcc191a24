// How an entry is written. Define ARGS as the struct in hand, then list its fields by their roles.
// An operand has its field's name, less any "member." before it; the _AS forms give it another.
#ifndef PYKINE_DECLARE_H
#define PYKINE_DECLARE_H

#include "entries/entry.h"
#include "kine/model.h"

// NOLINTBEGIN(bugprone-macro-parentheses): a field's name cannot be put in parentheses
#define OPERAND(name, field, role, type) {name, role, type, offsetof(ARGS, field), NULL, false}
#define TYPE_OF(field)                                                                             \
    _Generic(((ARGS *)0)->field, double: REAL, int64_t: COUNT, bool: FLAG, default: CHOICE)

#define INPUT_AS(name, field) OPERAND(name, field, IS_INPUT, REAL)
#define OPTION_AS(name, field) OPERAND(name, field, IS_OPTION, TYPE_OF(field))
#define TABLE_AS(name, field) OPERAND(name, field, IS_TABLE, REAL)
#define OUTPUT_AS(name, field, type) OPERAND(name, field, IS_OUTPUT, type)
#define SERIES_AS(name, field, type) OPERAND(name, field, IS_SERIES, type)

#define OPTIONAL(field) {#field, IS_INPUT, REAL, offsetof(ARGS, field), NULL, true}
#define INPUT(field) INPUT_AS(#field, field)
#define OPTION(field) OPTION_AS(#field, field)
#define TABLE(field) TABLE_AS(#field, field)
#define OUTPUT(field, type) OUTPUT_AS(#field, field, type)
#define SERIES(field, type) SERIES_AS(#field, field, type)
#define GROUP(field, members) {#field, IS_GROUP, REAL, offsetof(ARGS, field), members, false}
// NOLINTEND(bugprone-macro-parentheses)

// The operands of a struct, for GROUP to name.
#define OPERANDS(name, ...) const Operand name[] = {__VA_ARGS__, {0}}

// Defines name_entry, which calls `kernel(batch, &args)`. A host may link to it by that name.
#define ENTRY(name, kernel, ...)                                                                   \
    _Static_assert(sizeof(ARGS) <= sizeof(Arguments), "enlarge Arguments");                        \
    static void name##_run(const kine_batch *batch, const void *args) { kernel(batch, args); }     \
    static OPERANDS(name##_operands, __VA_ARGS__);                                                 \
    const Entry name##_entry = {#name, name##_run, name##_operands}

// Defines name_entry, and name_by_loop_entry, which also takes a game's own loop into `field`.
#define ENTRY_AND_TWIN(name, kernel, field, ...)                                                   \
    ENTRY(name, kernel, __VA_ARGS__);                                                              \
    ENTRY(name##_by_loop, kernel, __VA_ARGS__, GROUP(field, own_loop_operands))

// Each file ends with a list of its entries, up to a NULL, which table.c names.
#define WITH_TWIN(name) &name##_entry, &name##_by_loop_entry

// The structs that several features share.
extern const Operand air_inputs[], launch_inputs[], state_inputs[], state_outputs[], state_series[],
    flight_outputs[], own_loop_operands[];

#endif
