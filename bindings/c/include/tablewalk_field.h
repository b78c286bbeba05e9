// The lookup of a field, which is inline so that it costs about what an array's does. tablewalk.h includes this.

#ifndef TABLEWALK_FIELD_H
#define TABLEWALK_FIELD_H

#include "tablewalk.h"

// The level of a wall, of a number that is no state, and where there is no path. It is above all others.
#define TW_NO_PATH INT64_MAX

// These members are private, and more follow them, so compile against the header of the library that you link.
// Every read below is in bounds, whatever the table's file holds.
struct tw_field {
    const uint32_t *addresses;
    const int64_t *blocks;
    const uint16_t *offsets;
    uint32_t inline_states;
};

#ifdef __GNUC__
// Knowing that the call changes nothing, a compiler keeps the field's members in registers across a loop.
__attribute__((pure)) int64_t tw_field_look_up(const tw_field *field, uint32_t state);
#define TW_IS_RARE(condition) __builtin_expect(condition, 0)
#else
#define TW_IS_RARE(condition) (condition)
#endif

// A state's distance as a whole number of tw_field_unit, or TW_NO_PATH. `field` must not be null.
static inline int64_t tw_field_level(const tw_field *field, uint32_t state) {
    if (TW_IS_RARE(state >= field->inline_states)) return tw_field_look_up(field, state);
    const uint32_t address = field->addresses[state];
    const int64_t *block = field->blocks + (size_t)2 * (address >> 8);
    return (int64_t)((uint64_t)block[1] + field->offsets[block[0] + address]);
}

#endif // TABLEWALK_FIELD_H
