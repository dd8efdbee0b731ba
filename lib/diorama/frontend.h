/* Everything that a frontend needs beyond what a game does. dio_host(3) explains it. */
#ifndef DIORAMA_FRONTEND_H
#define DIORAMA_FRONTEND_H

#include <diorama/cells.h>
#include <diorama/diorama.h>
#include <diorama/embedded.h>
#include <diorama/fallback.h>
#include <diorama/frame.h>
#include <diorama/host.h>
#include <diorama/mixer.h>
#include <diorama/state.h>

#endif
