/* Adding, changing and removing colliders. */
#include "collision/colliders.h"

#include "base/app.h"
#include "base/bits.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/status.h"
#include "collision/body.h"
#include "collision/tiles.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

dio_colliders *dio_colliders_new(dio_app *app)
{
    dio_colliders *colliders = dio_memory_new(app, 1, sizeof *colliders);
    if (colliders)
        colliders->app = app;
    return colliders;
}

void dio_colliders_free(dio_colliders *colliders)
{
    if (!colliders)
        return;
    dio_app *app = colliders->app;
    while (colliders->tile_grids)
        dio_tile_grid_detach(colliders->tile_grids);
    for (size_t slot = 0; slot < colliders->slot_count; slot++)
        dio_memory_free(app, colliders->bodies[slot].label);
    dio_grid_release(app, &colliders->grid);
    dio_map_release(app, &colliders->by_name);
    dio_memory_free(app, colliders->bodies);
    dio_memory_free(app, colliders->changed);
    dio_memory_free(app, colliders->slots);
    dio_memory_free(app, colliders->leads);
    dio_memory_free(app, colliders->followers);
    dio_memory_free(app, colliders->edges);
    dio_memory_free(app, colliders->exits.items);
    dio_memory_free(app, colliders->enters.items);
    dio_memory_free(app, colliders->spare.items);
    dio_memory_free(app, colliders->signals);
    dio_memory_free(app, colliders);
}

static dio_body *find(const dio_colliders *colliders, dio_collider collider)
{
    const uint32_t slot = dio_slot_of(collider.id);
    if (!colliders || collider.id == 0 || slot >= colliders->slot_count)
        return NULL;
    return colliders->bodies[slot].id == collider.id ? &colliders->bodies[slot] : NULL;
}

static dio_body *require(const dio_colliders *colliders, const char *caller, dio_collider collider)
{
    dio_body *body = find(colliders, collider);
    if (!body && colliders)
        dio_misuse_log(colliders->app, caller, "%s",
                       collider.id ? "the collider has been removed, or is of another scene"
                                   : "the collider is the zero handle");
    return body;
}

static void mark_changed(dio_colliders *colliders, const dio_body *body)
{
    const uint32_t slot = dio_slot_of(body->id);
    if (!colliders->slots[slot].changed)
        colliders->changed[colliders->changed_count++] = slot;
    colliders->slots[slot].changed = true;
}

static bool is_placed(const dio_colliders *colliders, const dio_body *body)
{
    return colliders->grid.entries[dio_slot_of(body->id)].present;
}

static void place(dio_colliders *colliders, dio_body *body, const dio_shape *shape)
{
    const dio_bounds bounds = dio_shape_bounds(shape);
    if (body->one_way && shape->at.y < body->shape.at.y && is_placed(colliders, body))
        dio_rise_add(&body->rise, colliders->epoch, body->shape.at.y - shape->at.y);
    body->shape = *shape;
    dio_grid_place(&colliders->grid, dio_slot_of(body->id), &bounds,
                   (dio_grid_filter){body->layers, body->mask});
    mark_changed(colliders, body);
}

static dio_status check_shape(dio_app *app, const char *caller, const dio_shape *shape,
                              bool one_way)
{
    const char *fault = dio_shape_fault(shape);
    if (!fault && one_way && shape->kind != DIO_SHAPE_BOX)
        fault = "only a box can be one-way";
    return fault ? DIO_MISUSE_IN(app, caller, DIO_ERR_ARGUMENT, "%s", fault) : DIO_OK;
}

static dio_status check_new(const dio_colliders *colliders, const char *caller, dio_uid owner,
                            const dio_collider_desc *desc)
{
    dio_app *app = colliders->app;
    if (!desc)
        return DIO_MISUSE_IN(app, caller, DIO_ERR_ARGUMENT, "the descriptor is NULL");
    if (desc->follow && owner < 0)
        return DIO_MISUSE_IN(app, caller, DIO_ERR_ARGUMENT, "there is no owner to follow");
    if (dio_collider_find(colliders, desc->name).id)
        return DIO_MISUSE_IN(app, caller, DIO_ERR_EXISTS, "there is already a collider \"%s\"",
                             desc->name);
    if (!colliders->first_free && colliders->slot_count == DIO_COLLIDERS_MAX)
        return DIO_ERROR(app, DIO_ERR_LIMIT, "%s: a scene holds %d colliders at most", caller,
                         DIO_COLLIDERS_MAX);
    return check_shape(app, caller, &desc->shape, desc->one_way);
}

static bool have_free_slot(dio_colliders *colliders)
{
    dio_app *app = colliders->app;
    const size_t count = colliders->slot_count + 1;
    if (colliders->first_free)
        return true;
    if (!DIO_RESERVE(app, colliders->bodies, colliders->capacity, count) ||
        !DIO_RESERVE(app, colliders->changed, colliders->changed_capacity, count) ||
        !DIO_RESERVE(app, colliders->slots, colliders->slots_capacity, count) ||
        !DIO_RESERVE(app, colliders->leads, colliders->lead_capacity, count) ||
        !DIO_RESERVE(app, colliders->followers, colliders->follower_capacity, (count + 63) / 64) ||
        !dio_grid_reserve(app, &colliders->grid, count))
        return false;
    if (colliders->slot_count % 64 == 0)
        colliders->followers[colliders->slot_count / 64] = 0;
    colliders->slots[colliders->slot_count] = (dio_slot_state){0};
    colliders->bodies[colliders->slot_count++] = (dio_body){0};
    colliders->first_free = (uint32_t)count;
    return true;
}

static dio_label *make_label(dio_colliders *colliders, const char *name)
{
    const size_t size = strlen(name) + 1;
    if (!dio_map_reserve(colliders->app, &colliders->by_name, 1))
        return NULL;
    dio_label *label = dio_memory_new(colliders->app, 1, sizeof *label + size);
    if (label) {
        memcpy(label->name, name, size);
        dio_map_insert(&colliders->by_name, dio_hash_string(name, 0), label);
    }
    return label;
}

dio_collider dio_collider_add(dio_colliders *colliders, dio_uid owner,
                              const dio_collider_desc *desc)
{
    if (!colliders || check_new(colliders, __func__, owner, desc) != DIO_OK ||
        !have_free_slot(colliders))
        return (dio_collider){0};
    const bool named = desc->name && desc->name[0];
    dio_label *label = named ? make_label(colliders, desc->name) : NULL;
    if (named && !label)
        return (dio_collider){0};
    const uint32_t slot = colliders->first_free - 1;
    dio_body *body = &colliders->bodies[slot];
    colliders->first_free = body->next_free;
    *body = (dio_body){
        .id = ++colliders->app->last_handle << DIO_SLOT_BITS | slot,
        .shape = desc->shape,
        .layers = desc->layers ? desc->layers : 1,
        .mask = desc->mask ? desc->mask : DIO_MASK_ALL,
        .sensor = desc->sensor,
        .one_way = desc->one_way,
        .follow = desc->follow,
        .owner = owner < 0 ? DIO_ID_NONE : owner,
        .offset = desc->shape.at,
        .label = label,
    };
    if (label)
        label->id = body->id;
    if (body->follow) {
        colliders->follower_count++;
        colliders->followers[slot / 64] |= dio_bit(slot);
        colliders->leads[slot] = (dio_lead){owner, {NAN, NAN}};
    } else {
        place(colliders, body, &desc->shape);
    }
    return (dio_collider){body->id};
}

static void remove_body(dio_colliders *colliders, dio_body *body)
{
    const uint32_t slot = dio_slot_of(body->id);
    mark_changed(colliders, body);
    dio_grid_remove(&colliders->grid, slot);
    if (body->label)
        dio_map_remove(&colliders->by_name, dio_hash_string(body->label->name, 0), body->label);
    dio_memory_free(colliders->app, body->label);
    colliders->follower_count -= body->follow;
    colliders->followers[slot / 64] &= ~dio_bit(slot);
    *body = (dio_body){.next_free = colliders->first_free};
    colliders->first_free = slot + 1;
}

void dio_collider_remove(dio_colliders *colliders, dio_collider collider)
{
    dio_body *body = collider.id ? require(colliders, __func__, collider) : NULL;
    if (body)
        remove_body(colliders, body);
}

bool dio_collider_exists(const dio_colliders *colliders, dio_collider collider)
{
    return find(colliders, collider) != NULL;
}

dio_collider dio_collider_find(const dio_colliders *colliders, const char *name)
{
    if (!colliders || !name)
        return (dio_collider){0};
    const uint64_t key = dio_hash_string(name, 0);
    size_t cursor = 0;
    for (const dio_label *label; (label = dio_map_next(&colliders->by_name, key, &cursor));)
        if (strcmp(label->name, name) == 0)
            return (dio_collider){label->id};
    return (dio_collider){0};
}

const char *dio_collider_name(const dio_colliders *colliders, dio_collider collider)
{
    const dio_body *body = find(colliders, collider);
    return body && body->label ? body->label->name : "";
}

uint32_t dio_collider_layers(const dio_colliders *colliders, dio_collider collider)
{
    const dio_body *body = find(colliders, collider);
    return body ? body->layers : 0;
}

dio_uid dio_collider_owner(const dio_colliders *colliders, dio_collider collider)
{
    const dio_body *body = find(colliders, collider);
    return body ? body->owner : DIO_ID_NONE;
}

dio_shape dio_collider_shape(const dio_colliders *colliders, dio_collider collider)
{
    const dio_body *body = require(colliders, __func__, collider);
    return body ? body->shape : (dio_shape){0};
}

static dio_status reshape(dio_colliders *colliders, const char *caller, dio_body *body,
                          dio_shape shape)
{
    const dio_status status = check_shape(colliders->app, caller, &shape, body->one_way);
    if (status != DIO_OK)
        return status;
    if (body->follow) {
        const dio_vec2 change = dio_vec2_subtract(shape.at, body->offset);
        const dio_vec2 at = dio_vec2_add(body->shape.at, change);
        body->offset = shape.at;
        colliders->leads[dio_slot_of(body->id)].at.x = NAN;
        shape.at = dio_vec2_in_world(at) ? at : body->shape.at;
    }
    if (is_placed(colliders, body))
        place(colliders, body, &shape);
    else
        body->shape = shape;
    return DIO_OK;
}

dio_status dio_collider_set_shape(dio_colliders *colliders, dio_collider collider, dio_shape shape)
{
    dio_body *body = require(colliders, __func__, collider);
    return body ? reshape(colliders, __func__, body, shape) : DIO_ERR_ARGUMENT;
}

dio_status dio_collider_set_position(dio_colliders *colliders, dio_collider collider, dio_vec2 at)
{
    dio_body *body = require(colliders, __func__, collider);
    if (!body)
        return DIO_ERR_ARGUMENT;
    if (!body->follow && at.x == body->shape.at.x && at.y == body->shape.at.y)
        return DIO_OK;
    dio_shape shape = body->shape;
    shape.at = at;
    return reshape(colliders, __func__, body, shape);
}

dio_status dio_collider_set_filter(dio_colliders *colliders, dio_collider collider, uint32_t layers,
                                   uint32_t mask)
{
    dio_body *body = require(colliders, __func__, collider);
    if (!body)
        return DIO_ERR_ARGUMENT;
    body->layers = layers;
    body->mask = mask;
    if (is_placed(colliders, body))
        place(colliders, body, &body->shape);
    return DIO_OK;
}

dio_collider dio_collision_other(const dio_collision *collision, dio_collider collider)
{
    if (collision && collision->a.id == collider.id)
        return collision->b;
    return collision && collision->b.id == collider.id ? collision->a : (dio_collider){0};
}

static void follow(dio_colliders *colliders, dio_body *body, dio_vec2 owner_at)
{
    dio_shape shape = body->shape;
    shape.at = dio_vec2_add(owner_at, body->offset);
    const bool placed = is_placed(colliders, body);
    if (!dio_vec2_in_world(shape.at)) {
        dio_misuse_log(colliders->app, "dio_app_step",
                       "a collider follows object %" PRId64 ", whose position is NaN or beyond 1e9",
                       body->owner);
        return;
    }
    colliders->leads[dio_slot_of(body->id)].at = owner_at;
    if (!placed || shape.at.x != body->shape.at.x || shape.at.y != body->shape.at.y)
        place(colliders, body, &shape);
}

void dio_colliders_follow(dio_colliders *colliders,
                          bool (*locate)(void *user, dio_uid owner, dio_vec2 *at), void *user)
{
    size_t left = colliders->follower_count;
    for (size_t word = 0; left > 0; word++) {
        for (uint64_t rest = colliders->followers[word]; rest; rest &= rest - 1, left--) {
            const size_t slot = word * 64 + dio_lowest_bit(rest);
            const dio_lead *lead = &colliders->leads[slot];
            dio_vec2 at;
            if (!locate(user, lead->owner, &at))
                remove_body(colliders, &colliders->bodies[slot]);
            else if (at.x != lead->at.x || at.y != lead->at.y)
                follow(colliders, &colliders->bodies[slot], at);
        }
    }
}
