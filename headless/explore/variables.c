#include "headless/explore/variables.h"

#include "headless/explore/roles.h"
#include "replay/support/heap.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_VARIABLES = 8192 };

void dio_variables_start(dio_variables *variables, bool is_guided)
{
    *variables = (dio_variables){.is_guided = is_guided, .count = 1};
    variables->items = dio_heap_reserve(NULL, &variables->capacity, 1, sizeof(dio_variable));
    variables->items[0] = (dio_variable){0};
}

void dio_variables_free(dio_variables *variables)
{
    for (size_t index = 0; index < variables->count; index++)
        free(variables->items[index].texts);
    free(variables->items);
    free(variables->table);
    dio_key_map_free(&variables->by_key);
    dio_key_map_free(&variables->families);
}

/* The table has one entry for each variable, and none for index 0. */
static void add_to_table(dio_variables *self, uint64_t key)
{
    size_t at = self->count - 2;
    self->table = dio_heap_reserve(self->table, &self->table_capacity, at + 1, sizeof key);
    for (; at > 0 && self->table[at - 1] > key; at--)
        self->table[at] = self->table[at - 1];
    self->table[at] = key;
    self->table_version++;
}

void dio_variables_describe(dio_variables *variables, uint64_t key, const char *bytes, size_t size)
{
    if (variables->count == MOST_VARIABLES || dio_key_map_find(&variables->by_key, key))
        return;
    const dio_variable_id id = (dio_variable_id)variables->count++;
    dio_description description;
    memcpy(&description, bytes, sizeof description);
    dio_key_map_add(&variables->by_key, key, id);
    if (!dio_key_map_find(&variables->families, description.family))
        dio_key_map_add(&variables->families, description.family, id);
    variables->items = dio_heap_reserve(variables->items, &variables->capacity, variables->count,
                                        sizeof(dio_variable));
    variables->items[id] = (dio_variable){
        .key = key,
        .description = description,
        .texts = dio_heap_copy(bytes + sizeof description, size - sizeof description),
        .family = dio_key_map_find(&variables->families, description.family),
        .previous = dio_key_map_find(&variables->by_key, description.previous),
        .count = dio_key_map_find(&variables->by_key, description.count),
        .hashed = true,
        .bucket = description.step > 0 ? description.step : 1};
    variables->goal = description.source == DIO_SOURCE_GOAL ? id : variables->goal;
    variables->stack = description.kind == DIO_VARIABLE_STACK ? id : variables->stack;
    add_to_table(variables, key);
    dio_roles_judge(variables, &variables->items[id]);
}

void dio_variable_add_value(dio_variable *variable, double value)
{
    const uint64_t bits = (dio_observation){.value = value}.number;
    if (!variable->has_value)
        variable->first = variable->least = variable->most = value;
    variable->has_value = true;
    variable->varied |= bits != (dio_observation){.value = variable->first}.number;
    variable->least = fmin(variable->least, value);
    variable->most = fmax(variable->most, value);
    variable->values |= UINT64_C(1) << dio_key_join(bits, 0) % 64;
}

int32_t dio_variable_distinct(const dio_variable *variable)
{
    int32_t count = 0;
    for (uint64_t bits = variable->values; bits; bits &= bits - 1)
        count++;
    return count;
}

void dio_variables_add_change(dio_variables *variables, dio_variable *variable,
                              const dio_change *change)
{
    const double difference = change->to - change->from;
    /* Starting over is no movement, and neither a rise nor a fall. */
    const bool starts_over = change->to == variable->first && dio_variable_distinct(variable) > 4;
    const bool has_size = dio_variable_is_number(variable) && isnormal(difference) && !starts_over;
    const int64_t sign = !has_size ? 0 : difference > 0 ? 1 : -1;
    if (has_size) {
        const int bin = ilogb(difference) + DIO_SIZE_BINS / 2;
        variable->sizes[change->is_held][bin < 0               ? 0
                                         : bin < DIO_SIZE_BINS ? bin
                                                               : DIO_SIZE_BINS - 1]++;
    }
    if (change->slot >= 0) {
        variable->under[change->slot].changes++;
        variable->under[change->slot].net += sign;
        variable->under[change->slot].returns +=
            change->returns && change->slot_before >= 0 && change->slot_before != variable->undoing;
    }
    variable->drift.net += sign;
    variable->quiet_changes += change->is_quiet;
    variable->intervals += change->has_interval;
    variable->even_intervals += change->is_even;
    variable->drift.returns += change->returns;
    variable->stacks |= change->stack;
    /* Ever more seldom, so that roles settle. */
    const int64_t changes = ++variable->drift.changes;
    if ((changes & (changes - 1)) == 0 || variable->values != variable->judged_values ||
        (changes < 512 && changes % 32 == 0))
        dio_roles_judge(variables, variable);
}
