/* One line of text that the player types and corrects, such as a name. */
#ifndef DIORAMA_LINE_EDITOR_H
#define DIORAMA_LINE_EDITOR_H

#include <diorama/signal.h>

DIO_BEGIN_DECLS

#define DIO_LINE_MAX 255 /* bytes of text in a line editor */

/* A plain value that the game keeps and draws. Zeroed, it is empty and has the default limits. */
typedef struct dio_line_editor {
    char text[DIO_LINE_MAX + 1]; /* UTF-8, ended by NUL */
    int32_t cursor;              /* the bytes before it */
    int32_t most_cells;          /* that the text may take: no limit */
    int32_t most_bytes;          /* that it may have: DIO_LINE_MAX */
} dio_line_editor;

/* What a signal meant to a line editor. */
typedef enum dio_edit {
    DIO_EDIT_IGNORED = 0,  /* nothing, so it is the game's */
    DIO_EDIT_TAKEN = 1,    /* typing, deleting or moving */
    DIO_EDIT_ACCEPTED = 2, /* Enter */
    DIO_EDIT_CANCELLED = 3 /* Escape */
} dio_edit;

/* From onsignal: applies a signal to a line editor. */
DIO_API dio_edit dio_line_edit(dio_app *app, dio_line_editor *editor, const dio_signal *received);
/* Replaces an editor's text with as much of some UTF-8 as fits, and puts the cursor after it. */
DIO_API void dio_line_editor_set(dio_line_editor *editor, const char *text);
/* The cells that an editor's text takes before its cursor. */
DIO_API int32_t dio_line_editor_column(const dio_line_editor *editor);

DIO_END_DECLS

#endif
