/* Diorama: everything that a game needs. diorama(7) explains it. */
#ifndef DIORAMA_DIORAMA_H
#define DIORAMA_DIORAMA_H

#include <diorama/app.h>
#include <diorama/camera.h>
#include <diorama/cell_grid.h>
#include <diorama/collider.h>
#include <diorama/color.h>
#include <diorama/container.h>
#include <diorama/core.h>
#include <diorama/data.h>
#include <diorama/easing.h>
#include <diorama/emitter.h>
#include <diorama/entity.h>
#include <diorama/fields.h>
#include <diorama/graphics.h>
#include <diorama/ids.h>
#include <diorama/input.h>
#include <diorama/keys.h>
#include <diorama/layer.h>
#include <diorama/letters.h>
#include <diorama/line_editor.h>
#include <diorama/main.h>
#include <diorama/maths.h>
#include <diorama/object.h>
#include <diorama/query.h>
#include <diorama/random.h>
#include <diorama/scene.h>
#include <diorama/signal.h>
#include <diorama/sound.h>
#include <diorama/spot.h>
#include <diorama/sprite.h>
#include <diorama/storage.h>
#include <diorama/system.h>
#include <diorama/terrain.h>
#include <diorama/text.h>
#include <diorama/texture.h>
#include <diorama/tiled.h>
#include <diorama/tilemap.h>
#include <diorama/transition.h>

#endif
