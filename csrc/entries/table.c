#include "entries/declare.h"

#include <string.h>

typedef const Entry *const EntryList[];
extern EntryList flight_entries, ball_entries, inverse_entries, frame_entries, convergence_entries,
    window_entries, race_entries, rope_entries, longjump_entries, lab_entries;

const Entry *entry_at(size_t index) {
    static const Entry *const *const features[] = {
        flight_entries, ball_entries, inverse_entries, frame_entries,    convergence_entries,
        window_entries, race_entries, rope_entries,    longjump_entries, lab_entries};
    for (size_t i = 0; i < sizeof features / sizeof *features; i++)
        for (const Entry *const *entry = features[i]; *entry; entry++)
            if (index-- == 0) return *entry;
    return NULL;
}

// Adds the members of a struct at `offset` to the `count` operands that are listed already.
static int add_members(Operand *operands, int count, const Operand *member, size_t offset) {
    for (; member->name && count >= 0; member++) {
        if (member->role == IS_GROUP) {
            count = add_members(operands, count, member->members, offset + member->offset);
            continue;
        }
        if (count == MAX_OPERANDS) return -1;
        const char *dot = strrchr(member->name, '.');
        operands[count] = *member;
        operands[count].name = dot ? dot + 1 : member->name;
        operands[count++].offset += offset;
    }
    return count;
}

int list_operands(const Entry *entry, Operand *operands) {
    return add_members(operands, 0, entry->operands, 0);
}

void set_option(Arguments *arguments, const Operand *operand, double value) {
    void *field = arguments->bytes + operand->offset;
    const int64_t count = fabs(value) < 0x1p62 ? (int64_t)value : 0;
    const int choice = (int)count;
    const bool flag = count != 0;
    if (operand->type == REAL) memcpy(field, &value, sizeof value);
    if (operand->type == COUNT) memcpy(field, &count, sizeof count);
    if (operand->type == FLAG) memcpy(field, &flag, sizeof flag);
    if (operand->type == CHOICE) memcpy(field, &choice, sizeof choice);
}
