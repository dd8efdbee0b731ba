/* From a descriptor to a tile map's grid. */
#include "base/app.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/status.h"
#include "scene/tilemap.h"

#include <inttypes.h>
#include <string.h>

enum { USUAL_TILE = 16, MOST_TILES = 1 << 28, NO_TILE = -1 };

typedef struct builder {
    dio_app *app;
    const char *caller;
    const dio_tilemap_desc *desc;
    dio_tilemap *map;
    int32_t texture_columns;
    int32_t by_symbol[UINT8_MAX + 1];
    uint32_t flip_by_symbol[UINT8_MAX + 1];
} builder;

#define REFUSE(self, ...) DIO_MISUSE_IN((self)->app, (self)->caller, DIO_ERR_ARGUMENT, __VA_ARGS__)

static dio_status measure_text(const builder *self, int64_t *width, int64_t *height)
{
    int64_t longest = 0, count = 0;
    for (; self->desc->text[count]; count++) {
        const int64_t length = (int64_t)strlen(self->desc->text[count]);
        longest = length > longest ? length : longest;
    }
    *width = *width ? *width : longest;
    *height = *height ? *height : count;
    if (longest > *width || count > *height)
        return REFUSE(self, "the text is %" PRId64 " by %" PRId64 ", which is larger than the map",
                      longest, count);
    return DIO_OK;
}

static dio_status measure(const builder *self)
{
    const dio_tilemap_desc *desc = self->desc;
    const int32_t tile_width = desc->tile_width ? desc->tile_width : USUAL_TILE;
    const int32_t tile_height = desc->tile_height ? desc->tile_height : tile_width;
    int64_t width = desc->width, height = desc->height;
    if (desc->text && desc->tiles)
        return REFUSE(self, "give either text or tiles, not both");
    if (desc->text && measure_text(self, &width, &height) != DIO_OK)
        return DIO_ERR_ARGUMENT;
    if (tile_width < 1 || tile_height < 1 || tile_width > DIO_LARGEST_TILE ||
        tile_height > DIO_LARGEST_TILE)
        return REFUSE(self, "a tile's sides must be from 1 to %d pixels", DIO_LARGEST_TILE);
    if (desc->margin < 0 || desc->spacing < 0 || desc->margin > DIO_LARGEST_TILE ||
        desc->spacing > DIO_LARGEST_TILE)
        return REFUSE(self, "the margin and spacing must be from 0 to %d pixels", DIO_LARGEST_TILE);
    if (width < 1 || height < 1)
        return REFUSE(self, "the map is %" PRId64 " by %" PRId64 " tiles", width, height);
    if (width > DIO_LONGEST_MAP_SIDE / tile_width || height > DIO_LONGEST_MAP_SIDE / tile_height ||
        width * height > MOST_TILES)
        return REFUSE(self, "the map is too large; the limits are %d pixels a side and %d tiles",
                      DIO_LONGEST_MAP_SIDE, MOST_TILES);
    if (!dio_vec2_in_world(desc->at))
        return REFUSE(self, "the position is NaN or beyond 1e9");
    self->map->grid = (dio_tile_grid){
        .origin = {desc->at.x, desc->at.y},
        .tile_size = {(float)tile_width, (float)tile_height},
        .count = {(int32_t)width, (int32_t)height},
        .layers = desc->layers ? desc->layers : 1,
    };
    return DIO_OK;
}

static dio_status measure_texture(builder *self)
{
    dio_tilemap *map = self->map;
    map->texture = self->desc->texture;
    if (self->desc->file) {
        if (map->texture.id)
            return REFUSE(self, "give either a file or a texture, not both");
        const dio_status status = dio_texture_load(self->app, self->desc->file, &map->texture);
        if (status != DIO_OK)
            return status;
        map->owns_texture = true;
    }
    if (map->texture.id == 0)
        return DIO_OK;
    const dio_vec2 size = dio_texture_size(self->app, map->texture);
    if (size.x == 0) /* it is stale, as has been logged */
        return DIO_ERR_ARGUMENT;
    const int32_t margin = self->desc->margin, spacing = self->desc->spacing;
    self->texture_columns =
        dio_tileset_fit((int32_t)size.x, (int32_t)map->grid.tile_size[DIO_X], margin, spacing);
    map->texture_tiles =
        self->texture_columns *
        dio_tileset_fit((int32_t)size.y, (int32_t)map->grid.tile_size[DIO_Y], margin, spacing);
    return map->texture_tiles > 0 ? DIO_OK : REFUSE(self, "the texture is smaller than one tile");
}

/* Makes room for the looks of `count` tiles or of all the texture's, and gives the latter theirs.
 */
static bool cut_texture(const builder *self, size_t count)
{
    dio_tilemap *map = self->map;
    const int32_t cut = dio_min(map->texture_tiles, UINT16_MAX);
    count = count > (size_t)cut ? count : (size_t)cut + 1;
    map->tileset.looks = dio_memory_new(self->app, count, sizeof *map->tileset.looks);
    if (!map->tileset.looks)
        return false;
    map->tileset.count = count;
    for (size_t i = 0; i < count; i++)
        map->tileset.looks[i].fills_cell = true;
    for (int32_t i = 0; i < cut; i++) {
        dio_tile_look *look = &map->tileset.looks[i + 1];
        look->texture = map->texture;
        look->source =
            dio_tileset_cut(i, self->texture_columns,
                            dio_xy(map->grid.tile_size[DIO_X], map->grid.tile_size[DIO_Y]),
                            self->desc->margin, self->desc->spacing);
    }
    return true;
}

static bool has_picture(const dio_tilemap *map, dio_tile tile)
{
    const dio_tile_look *look = tile < map->tileset.count ? &map->tileset.looks[tile] : NULL;
    return look && (look->texture.id || look->color.a > 0);
}

static bool ends_legend(const dio_tile_desc *entry)
{
    return !entry || (entry->symbol == 0 && entry->tile == 0);
}

static dio_solidity solidity_of(const dio_tile_desc *entry)
{
    return entry->one_way ? DIO_SOLIDITY_ONE_WAY
           : entry->solid ? DIO_SOLIDITY_SOLID
                          : DIO_SOLIDITY_NONE;
}

static dio_status add_legend_entry(builder *self, const dio_tile_desc *entry)
{
    dio_tilemap *map = self->map;
    const uint8_t symbol = (uint8_t)entry->symbol;
    if (symbol && self->by_symbol[symbol] != NO_TILE)
        return REFUSE(self, "the legend has '%c' twice", entry->symbol);
    if (entry->tile == 0 &&
        (solidity_of(entry) != DIO_SOLIDITY_NONE || entry->color.a > 0 || entry->frames))
        return REFUSE(self, "'%c' needs a tile number in the legend, since 0 is always empty",
                      entry->symbol);
    for (const dio_tile_desc *other = self->desc->legend; other != entry; other++)
        if (other->tile == entry->tile &&
            (solidity_of(other) != solidity_of(entry) ||
             memcmp(&other->color, &entry->color, sizeof entry->color) != 0))
            return REFUSE(self, "the legend describes tile %d in two ways", entry->tile);
    self->by_symbol[symbol] = entry->tile;
    map->grid.solidities[entry->tile] = (uint8_t)solidity_of(entry);
    self->flip_by_symbol[symbol] = entry->flip;
    map->tileset.looks[entry->tile].color = entry->color;
    return DIO_OK;
}

static dio_status add_animation(const builder *self, const dio_tile_desc *entry)
{
    dio_tile_look *look = &self->map->tileset.looks[entry->tile];
    const double seconds = entry->seconds == 0 ? 0.1 : entry->seconds;
    size_t count = 0;
    for (; entry->frames[count]; count++)
        if (!has_picture(self->map, entry->frames[count]))
            return REFUSE(self,
                          "the frames of tile %d have tile %d, which has no picture or colour",
                          entry->tile, entry->frames[count]);
    if (look->frames)
        return REFUSE(self, "the legend gives tile %d frames twice; once serves all its symbols",
                      entry->tile);
    if (!(seconds >= 0.001 && seconds <= 1e6))
        return REFUSE(self, "the frames of tile %d must last from 0.001 to 1e6 seconds",
                      entry->tile);
    look->frames = dio_memory_new(self->app, count, sizeof *look->frames);
    if (!look->frames)
        return DIO_ERR_MEMORY;
    look->frame_count = count;
    const int64_t duration =
        (int64_t)(seconds * self->app->desc.frame_rate * DIO_TILE_TIME_PER_FRAME + 0.5);
    for (size_t i = 0; i < count; i++)
        look->frames[i] = (dio_tile_frame){entry->frames[i], (int64_t)(i + 1) * duration};
    return DIO_OK;
}

static void allow_blanks(builder *self, const char *blanks)
{
    for (; blanks && *blanks; blanks++)
        if (self->by_symbol[(uint8_t)*blanks] == NO_TILE)
            self->by_symbol[(uint8_t)*blanks] = 0;
}

static dio_status read_legend(builder *self)
{
    dio_tilemap *map = self->map;
    size_t count = 1;
    for (const dio_tile_desc *entry = self->desc->legend; !ends_legend(entry); entry++)
        count = entry->tile < count ? count : (size_t)entry->tile + 1;
    map->grid.solidities = dio_memory_new(self->app, count, sizeof *map->grid.solidities);
    if (!map->grid.solidities || !cut_texture(self, count))
        return DIO_ERR_MEMORY;
    map->grid.solidity_count = count;
    for (size_t i = 0; i < DIO_COUNT(self->by_symbol); i++)
        self->by_symbol[i] = NO_TILE;
    for (const dio_tile_desc *entry = self->desc->legend; !ends_legend(entry); entry++)
        if (add_legend_entry(self, entry) != DIO_OK)
            return DIO_ERR_ARGUMENT;
    allow_blanks(self, " .");
    allow_blanks(self, self->desc->blanks);
    for (const dio_tile_desc *entry = self->desc->legend; !ends_legend(entry); entry++) {
        const dio_status status = entry->frames ? add_animation(self, entry) : DIO_OK;
        if (status != DIO_OK)
            return status;
    }
    dio_tileset_measure(&map->tileset,
                        dio_xy(map->grid.tile_size[DIO_X], map->grid.tile_size[DIO_Y]));
    return DIO_OK;
}

static dio_status read_line(const builder *self, int32_t row)
{
    const char *line = self->desc->text[row];
    dio_status status = DIO_OK;
    for (int32_t column = 0; line[column] && status == DIO_OK; column++) {
        const uint8_t symbol = (uint8_t)line[column];
        const int32_t tile = self->by_symbol[symbol];
        if (tile != NO_TILE)
            status = dio_tilemap_put(self->map, self->caller, column, row, (dio_tile)tile,
                                     self->flip_by_symbol[symbol]);
        else if (symbol < ' ' || symbol > '~')
            status = REFUSE(self,
                            "column %" PRId32 ", row %" PRId32 ": byte 0x%02x is not in the legend",
                            column, row, symbol);
        else
            status = REFUSE(self, "column %" PRId32 ", row %" PRId32 ": '%c' is not in the legend",
                            column, row, symbol);
    }
    return status;
}

static dio_status read_tiles(const builder *self)
{
    dio_tile_grid *grid = &self->map->grid;
    const int32_t width = grid->count[DIO_X], height = grid->count[DIO_Y];
    grid->tiles = dio_memory_new(self->app, (size_t)width * (size_t)height, sizeof *grid->tiles);
    dio_status status = grid->tiles ? DIO_OK : DIO_ERR_MEMORY;
    const char *const *text = self->desc->text;
    for (int32_t row = 0; text && text[row] && status == DIO_OK; row++)
        status = read_line(self, row);
    const dio_tile *tile = self->desc->tiles;
    for (int32_t row = 0; tile && row < height && status == DIO_OK; row++)
        for (int32_t column = 0; column < width && status == DIO_OK; column++)
            status = dio_tilemap_put(self->map, self->caller, column, row, *tile++, 0);
    return status;
}

dio_status dio_tilemap_build(dio_app *app, const char *caller, const dio_tilemap_desc *desc,
                             dio_tilemap *map)
{
    builder self = {.app = app, .caller = caller, .desc = desc, .map = map};
    map->app = app;
    map->tint = dio_rgb(255, 255, 255);
    map->opacity = 1;
    dio_status status = desc ? measure(&self) : REFUSE(&self, "the descriptor is NULL");
    if (status == DIO_OK)
        status = measure_texture(&self);
    if (status == DIO_OK)
        status = read_legend(&self);
    if (status == DIO_OK)
        status = read_tiles(&self);
    if (status != DIO_OK)
        dio_tilemap_release(map);
    return status;
}

void dio_tilemap_release(dio_tilemap *map)
{
    dio_tile_grid_detach(&map->grid);
    if (map->owns_texture && map->app->textures)
        dio_texture_unload(map->app, map->texture);
    dio_memory_free(map->app, map->grid.tiles);
    dio_memory_free(map->app, map->grid.solidities);
    dio_memory_free(map->app, map->flips);
    if (!map->borrows_tileset)
        dio_tileset_release(map->app, &map->tileset);
    *map = (dio_tilemap){.app = map->app, .grid = {.tile_size = {1, 1}}};
}

/* The checksum is the sum of these, so one can be exchanged without looking at the rest. */
static uint64_t tile_checksum(int32_t column, int32_t row, dio_tile tile, uint32_t flip)
{
    uint64_t bits = (uint64_t)row << 40 | (uint64_t)column << 16 | tile;
    for (int32_t round = 0; round < 2; round++)
        bits = (bits ^ bits >> 32) * UINT64_C(0x9e3779b97f4a7c15) + flip;
    return tile ? bits ^ bits >> 32 : 0;
}

static dio_status check_tile(const dio_tilemap *map, const char *caller, int32_t column,
                             int32_t row, dio_tile tile)
{
    if (tile == 0 || has_picture(map, tile) ||
        (tile < map->tileset.count && map->tileset.looks[tile].frame_count > 0))
        return DIO_OK;
    if (map->borrows_tileset)
        return DIO_MISUSE_IN(map->app, caller, DIO_ERR_ARGUMENT,
                             "column %" PRId32 ", row %" PRId32
                             ": the map's tile sets have no tile %d",
                             column, row, tile);
    if (map->texture.id)
        return DIO_MISUSE_IN(map->app, caller, DIO_ERR_ARGUMENT,
                             "column %" PRId32 ", row %" PRId32
                             ": there is no tile %d; the texture has %" PRId32,
                             column, row, tile, map->texture_tiles);
    return DIO_OK;
}

dio_status dio_tilemap_put(dio_tilemap *map, const char *caller, int32_t column, int32_t row,
                           dio_tile tile, uint32_t flip)
{
    if (check_tile(map, caller, column, row, tile) != DIO_OK)
        return DIO_ERR_ARGUMENT;
    if (flip > DIO_TILE_FLIPS)
        return DIO_MISUSE_IN(map->app, caller, DIO_ERR_ARGUMENT,
                             "column %" PRId32 ", row %" PRId32 ": %" PRIu32
                             " is not a sum of DIO_TILE_FLIP bits",
                             column, row, flip);
    const size_t width = (size_t)map->grid.count[DIO_X];
    const size_t index = (size_t)row * width + (size_t)column;
    if (flip && !map->flips) {
        map->flips = dio_memory_new(map->app, width * (size_t)map->grid.count[DIO_Y], 1);
        if (!map->flips)
            return DIO_ERR_MEMORY;
    }
    map->checksum +=
        tile_checksum(column, row, tile, flip) -
        tile_checksum(column, row, map->grid.tiles[index], map->flips ? map->flips[index] : 0);
    map->grid.tiles[index] = tile;
    if (map->flips)
        map->flips[index] = (uint8_t)flip;
    return DIO_OK;
}
