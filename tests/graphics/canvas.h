/* An app with graphics and textures, and its finished frame as text. */
#ifndef TESTS_GRAPHICS_CANVAS_H
#define TESTS_GRAPHICS_CANVAS_H

#include "tests/harness/fixture.h"

#define WHITE dio_rgb(255, 255, 255)
#define BLACK dio_rgb(0, 0, 0)
#define RED dio_rgb(255, 0, 0)
#define GREEN dio_rgb(0, 255, 0)
#define BLUE dio_rgb(0, 0, 255)

/* A black canvas. Its text cells are 2x4 pixels, as they are by default. */
dio_app *canvas_start(fixture *self, int32_t width, int32_t height);
/* Starts an app from a descriptor, without zeroing the fixture. */
dio_app *canvas_start_with(fixture *self, dio_app_desc desc);
/* Flips, and clears the canvas for the next picture. */
const dio_frame *canvas_finish(dio_app *app);
/* Rows joined by '|': '.' black, '#' white, R, G and B, '+' half white, '?' anything else. */
const char *canvas_letters(const dio_color *pixels, int32_t width, int32_t height);
/* Finishes the frame, and gives its pixels like that. */
const char *canvas_pixels(dio_app *app);
/* Finishes the frame, and gives its text grid like that, with '.' for an empty cell. */
const char *canvas_text(dio_app *app);
/* The glyph that takes a cell of a frame, or NULL. */
const dio_text_glyph *canvas_glyph(const dio_frame *frame, int32_t column, int32_t row);
/* A texture from rows of those letters, where '_' is transparent. */
dio_texture canvas_texture(dio_app *app, const char *rows);

/* The colour is written 0xRRGGBBAA. */
#define CHECK_COLOR(found, expected) canvas_check_color(found, expected, __FILE__, __LINE__)
bool canvas_check_color(dio_color found, uint32_t expected, const char *file, int line);
/* Repeatable noise, below a bound. */
uint32_t canvas_random(uint32_t *state, uint32_t bound);

#endif
