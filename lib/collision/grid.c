#include "collision/grid.h"

#include "base/memory.h"

/* In pixels. With cells this large, every column and row of the world fits 32 bits. */
enum { SMALLEST_CELL = 4, FEWEST_BUCKETS = 16 };

typedef struct span {
    int32_t first, last;
} span;

static double cell_size(int32_t level)
{
    return (double)((int64_t)SMALLEST_CELL << level);
}

static int32_t cell_of(float coordinate, double per_pixel)
{
    const double exact = coordinate * per_pixel;
    const int32_t whole = (int32_t)exact;
    return whole - (whole > exact);
}

/* The cells of a row stay side by side, for the cache's sake. */
static uint32_t *bucket_of(const dio_grid *grid, int32_t level, int32_t column, int32_t row)
{
    const uint64_t line = (uint64_t)(uint32_t)row + ((uint64_t)level << 20);
    const uint32_t start = (uint32_t)(line * UINT64_C(0x9e3779b97f4a7c15) >> 32);
    const size_t scaled = (size_t)((uint64_t)start * grid->bucket_count >> 32);
    return &grid->buckets[(scaled + (uint32_t)column) & (grid->bucket_count - 1)];
}

static bool is_in_group(const dio_grid *grid, uint32_t slot, const dio_grid_entry *cell,
                        dio_grid_filter filter)
{
    const dio_grid_entry *entry = &grid->entries[slot];
    return entry->column == cell->column && entry->row == cell->row &&
           entry->level == cell->level && grid->members[slot].filter.layers == filter.layers &&
           grid->members[slot].filter.mask == filter.mask;
}

/* The link to the first of a slot's group, or the one that ends its bucket. */
static uint32_t *link_to_group(const dio_grid *grid, uint32_t slot)
{
    const dio_grid_entry *entry = &grid->entries[slot];
    uint32_t *link = bucket_of(grid, entry->level, entry->column, entry->row);
    while (*link && !is_in_group(grid, *link - 1, entry, grid->members[slot].filter))
        link = &grid->entries[*link - 1].next_group;
    return link;
}

static void set_after(dio_grid *grid, uint32_t slot, uint32_t after)
{
    grid->members[slot].after = after;
    grid->entries[slot].accompanied = after != 0;
}

static void link_entry(dio_grid *grid, uint32_t slot)
{
    uint32_t *link = link_to_group(grid, slot);
    const uint32_t first = *link;
    grid->members[slot].before = 0;
    set_after(grid, slot, first);
    grid->entries[slot].next_group = first ? grid->entries[first - 1].next_group : 0;
    if (first)
        grid->members[first - 1].before = slot + 1;
    *link = slot + 1;
}

static void unlink_entry(dio_grid *grid, uint32_t slot)
{
    const uint32_t before = grid->members[slot].before, after = grid->members[slot].after;
    if (before)
        set_after(grid, before - 1, after);
    else
        *link_to_group(grid, slot) = after ? after : grid->entries[slot].next_group;
    if (after) {
        grid->members[after - 1].before = before;
        grid->entries[after - 1].next_group = grid->entries[slot].next_group;
    }
}

bool dio_grid_reserve(dio_app *app, dio_grid *grid, size_t count)
{
    if (!DIO_RESERVE(app, grid->entries, grid->capacity, count) ||
        !DIO_RESERVE(app, grid->members, grid->member_capacity, count))
        return false;
    size_t bucket_count = grid->bucket_count ? grid->bucket_count : FEWEST_BUCKETS;
    while (bucket_count < 4 * count)
        bucket_count *= 2;
    if (bucket_count != grid->bucket_count) {
        uint32_t *buckets = dio_memory_new(app, bucket_count, sizeof *buckets);
        if (!buckets)
            return false;
        dio_memory_free(app, grid->buckets);
        grid->buckets = buckets;
        grid->bucket_count = bucket_count;
        for (uint32_t slot = 0; slot < grid->count; slot++)
            if (grid->entries[slot].present)
                link_entry(grid, slot);
    }
    while (grid->count < count)
        grid->entries[grid->count++] = (dio_grid_entry){0};
    return true;
}

void dio_grid_release(dio_app *app, dio_grid *grid)
{
    dio_memory_free(app, grid->entries);
    dio_memory_free(app, grid->members);
    dio_memory_free(app, grid->buckets);
}

void dio_grid_remove(dio_grid *grid, uint32_t slot)
{
    dio_grid_entry *entry = &grid->entries[slot];
    if (!entry->present)
        return;
    unlink_entry(grid, slot);
    entry->present = false;
    if (--grid->level_counts[entry->level] == 0)
        grid->levels &= ~(UINT32_C(1) << entry->level);
}

void dio_grid_place(dio_grid *grid, uint32_t slot, const dio_bounds *bounds, dio_grid_filter filter)
{
    const double width = (double)bounds->high[DIO_X] - bounds->low[DIO_X];
    const double height = (double)bounds->high[DIO_Y] - bounds->low[DIO_Y];
    int16_t level = 0;
    while (cell_size(level) < width || cell_size(level) < height)
        level++;
    const double per_pixel = 1 / cell_size(level);
    const dio_grid_entry placed = {.bounds = *bounds,
                                   .column = cell_of(bounds->low[DIO_X], per_pixel),
                                   .row = cell_of(bounds->low[DIO_Y], per_pixel),
                                   .level = level,
                                   .present = true};
    dio_grid_entry *entry = &grid->entries[slot];
    entry->bounds = *bounds;
    if (entry->present && is_in_group(grid, slot, &placed, filter))
        return;
    dio_grid_remove(grid, slot);
    *entry = placed;
    grid->members[slot].filter = filter;
    link_entry(grid, slot);
    grid->level_counts[level]++;
    grid->levels |= UINT32_C(1) << level;
}

/* The answer is hard to predict, so it is reached without branches. */
static bool touches(const dio_bounds *a, const dio_bounds *b)
{
    return (a->low[0] <= b->high[0]) & (b->low[0] <= a->high[0]) & (a->low[1] <= b->high[1]) &
           (b->low[1] <= a->high[1]);
}

/* An entry reaches at most one cell past its own. */
static span cells_near(const dio_bounds *area, size_t axis, double per_pixel)
{
    return (span){cell_of(area->low[axis], per_pixel) - 1, cell_of(area->high[axis], per_pixel)};
}

static bool agree(dio_grid_filter a, dio_grid_filter b)
{
    return ((a.layers & b.mask) != 0) & ((b.layers & a.mask) != 0);
}

bool dio_grid_touching(const dio_grid *grid, uint32_t one, uint32_t two)
{
    return touches(&grid->entries[one].bounds, &grid->entries[two].bounds);
}

typedef struct search {
    const dio_grid *grid;
    dio_bounds area;
    dio_grid_filter filter;
    bool one_sided; /* the masks of the entries do not count */
    dio_grid_fn *visit;
    void *user;
} search;

static bool is_wanted(const search *self, dio_grid_filter filter)
{
    return self->one_sided ? filter.layers != 0 : agree(self->filter, filter);
}

static void visit_group(const search *self, uint32_t first)
{
    const dio_grid *grid = self->grid;
    if (!is_wanted(self, grid->members[first].filter))
        return;
    for (uint32_t link = first + 1; link; link = grid->members[link - 1].after)
        if (touches(&grid->entries[link - 1].bounds, &self->area))
            self->visit(self->user, link - 1);
}

static inline void visit_cell(const search *self, int32_t level, int32_t column, int32_t row)
{
    for (uint32_t link = *bucket_of(self->grid, level, column, row); link;) {
        const dio_grid_entry *first = &self->grid->entries[link - 1];
        /* Most groups are one collider that is too far away. */
        if ((touches(&first->bounds, &self->area) | first->accompanied) &&
            first->column == column && first->row == row && first->level == level) {
            if (first->accompanied)
                visit_group(self, link - 1);
            else
                self->visit(self->user, link - 1);
        }
        link = first->next_group;
    }
}

/* False, having visited nothing, if it would be quicker to try every entry. */
static bool visit_level(const search *self, int32_t level)
{
    const double per_pixel = 1 / cell_size(level);
    const span columns = cells_near(&self->area, DIO_X, per_pixel),
               rows = cells_near(&self->area, DIO_Y, per_pixel);
    if (((int64_t)columns.last - columns.first + 1) * ((int64_t)rows.last - rows.first + 1) >
        (int64_t)self->grid->count)
        return false;
    for (int32_t row = rows.first; row <= rows.last; row++)
        for (int32_t column = columns.first; column <= columns.last; column++)
            visit_cell(self, level, column, row);
    return true;
}

static void run(const search *self, int32_t first_level)
{
    const dio_grid *grid = self->grid;
    uint32_t skipped = 0;
    for (int32_t level = first_level; level < DIO_GRID_LEVELS && grid->levels >> level; level++)
        if ((grid->levels >> level & 1) && !visit_level(self, level))
            skipped |= UINT32_C(1) << level;
    for (uint32_t slot = 0; skipped && slot < grid->count; slot++) {
        const dio_grid_entry *entry = &grid->entries[slot];
        if (entry->present && (skipped >> entry->level & 1) &&
            touches(&entry->bounds, &self->area) && is_wanted(self, grid->members[slot].filter))
            self->visit(self->user, slot);
    }
}

void dio_grid_visit(const dio_grid *grid, const dio_bounds *area, int32_t first_level,
                    dio_grid_fn *visit, void *user)
{
    run(&(search){grid, *area, {0, 0}, true, visit, user}, first_level);
}

void dio_grid_visit_near(const dio_grid *grid, uint32_t slot, int32_t first_level,
                         dio_grid_fn *visit, void *user)
{
    const dio_grid_entry *entry = &grid->entries[slot];
    if (!entry->present)
        return;
    const dio_grid_filter filter = grid->members[slot].filter;
    if (filter.layers && filter.mask)
        run(&(search){grid, entry->bounds, filter, false, visit, user}, first_level);
}
