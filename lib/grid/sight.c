/* Symmetric shadowcasting, in whole numbers. Each quarter of the view is scanned outward a line at
 * a time: `depth` counts lines from the viewer, and `across` counts cells along one. */
#include "base/memory.h"
#include "base/number.h"
#include "base/status.h"
#include "grid/terrain.h"

#include <string.h>

/* across / depth, with a positive depth. */
typedef struct slope {
    int32_t across, depth;
} slope;

/* A part of a quarter that no shadow covers yet. */
typedef struct dio_sector {
    slope start, end;
} sector;

typedef struct quarter {
    const dio_terrain *terrain;
    bool *visible;
    dio_spot along;  /* one cell across */
    dio_spot middle; /* of the line being scanned */
    int32_t depth;
    int32_t least, most; /* across, inside the terrain and the radius */
} quarter;

/* The cell in which a slope crosses a line; of two, the later. */
static int32_t cell_at(slope edge, int32_t depth)
{
    const int32_t halves = 2 * depth * edge.across + edge.depth, whole = 2 * edge.depth;
    return (halves < 0 ? halves - whole + 1 : halves) / whole;
}

/* The first cell after `across` that differs from it in being opaque, or the one after `last`. */
static int32_t end_of_run(const quarter *self, int32_t across, int32_t last, bool opaque)
{
    const dio_terrain *terrain = self->terrain;
    const dio_spot middle = self->middle;
    if (self->along.column)
        while (++across <= last &&
               terrain->opaque(terrain->user, middle.column + across, middle.row) == opaque)
            continue;
    else
        while (++across <= last &&
               terrain->opaque(terrain->user, middle.column, middle.row + across) == opaque)
            continue;
    return across;
}

static void reveal(const quarter *self, int32_t first, int32_t last)
{
    bool *middle = self->visible + dio_terrain_index(self->terrain, self->middle);
    const ptrdiff_t stride = self->along.column ? 1 : self->terrain->width;
    for (int32_t across = first; across <= last; across++)
        middle[across * stride] = true;
}

/* Writes the parts of a sector that go on past this line, and returns their end. */
static sector *scan(const quarter *self, sector lit, sector *next)
{
    const int32_t depth = self->depth;
    const int32_t first = dio_max(self->least, cell_at(lit.start, depth));
    const int32_t last =
        dio_min(self->most, -cell_at((slope){-lit.end.across, lit.end.depth}, depth));
    if (first > last)
        return next;
    /* An open cell is seen only if its centre is lit, which is what makes sight symmetric. */
    const int32_t first_centre = first + (first * lit.start.depth < depth * lit.start.across);
    const int32_t last_centre = last - (last * lit.end.depth > depth * lit.end.across);
    bool opaque =
        self->terrain->opaque(self->terrain->user, self->middle.column + first * self->along.column,
                              self->middle.row + first * self->along.row);
    for (int32_t start = first, end = 0; start <= last; start = end, opaque = !opaque) {
        end = end_of_run(self, start, last, opaque);
        if (opaque) {
            reveal(self, start, end - 1);
            continue;
        }
        reveal(self, dio_max(start, first_centre), dio_min(end - 1, last_centre));
        *next++ = (sector){start == first ? lit.start : (slope){2 * start - 1, 2 * depth},
                           end > last ? lit.end : (slope){2 * end - 1, 2 * depth}};
    }
    return next;
}

/* `lists` has room for two lists of `room` sectors: those of this line, and those of the next. */
static void scan_quarter(quarter self, dio_spot outward, int64_t radius, sector *lists, size_t room)
{
    const int32_t offset = self.along.column ? self.middle.column : self.middle.row;
    const int32_t side = self.along.column ? self.terrain->width : self.terrain->height;
    int32_t reach = (int32_t)(radius < side ? radius : side);
    sector *lit = lists, *end = lists + 1;
    *lit = (sector){{-1, 1}, {1, 1}};
    for (self.depth = 1; self.depth <= radius && end > lit; self.depth++) {
        self.middle.column += outward.column;
        self.middle.row += outward.row;
        if (!dio_terrain_contains(self.terrain, self.middle))
            return;
        while (reach * reach + self.depth * self.depth > radius * radius + radius)
            reach--;
        self.least = dio_max(-reach, -offset);
        self.most = dio_min(reach, side - 1 - offset);
        sector *const others = lit == lists ? lists + room : lists, *next = others;
        for (; lit < end; lit++)
            next = scan(&self, *lit, next);
        lit = others;
        end = next;
    }
}

dio_status dio_sight_compute(dio_app *app, const dio_terrain *terrain, dio_spot from,
                             int32_t radius, bool *visible)
{
    const dio_status status =
        dio_terrain_check(app, __func__, terrain, DIO_TERRAIN_SIGHT, &from, 1);
    if (status != DIO_OK)
        return status;
    if (radius < 0 || !visible)
        return DIO_MISUSE(app, DIO_ERR_ARGUMENT, "%s",
                          visible ? "the radius is negative" : "visible is NULL");
    /* A shadow is at least a cell wide, so a line has no more sectors than cells. */
    const size_t room = (size_t)dio_max(terrain->width, terrain->height) + 1;
    dio_terrain_memory *memory = dio_terrain_memory_of(app);
    if (!memory || !DIO_RESERVE(app, memory->sectors, memory->sector_capacity, 2 * room))
        return DIO_ERR_MEMORY;

    memset(visible, 0, dio_terrain_cells(terrain) * sizeof *visible);
    visible[dio_terrain_index(terrain, from)] = true;
    static const dio_spot directions[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    memory->busy = true;
    for (size_t i = 0; i < DIO_COUNT(directions); i++) {
        const dio_spot along = {directions[i].row != 0, directions[i].column != 0};
        scan_quarter(
            (quarter){.terrain = terrain, .visible = visible, .along = along, .middle = from},
            directions[i], radius, memory->sectors, room);
    }
    memory->busy = false;
    return DIO_OK;
}
