/* The Gallery's exhibits: one for each way to draw a texture. */
#ifndef DEMO_EXHIBITS_H
#define DEMO_EXHIBITS_H

#include "demo.h"

enum { EXHIBITS = 11, EXHIBIT_WIDTH = WIDTH, EXHIBIT_HEIGHT = 76 };

struct pictures {
    dio_texture planet, rose, lighthouse, ship, star, wick;
};

struct exhibit {
    const char *title;
    void (*draw)(dio_app *app, const struct pictures *pictures, float seconds);
};

extern const struct exhibit exhibits[EXHIBITS];

#endif
