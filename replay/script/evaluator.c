#include "replay/script/evaluator.h"

#include "replay/script/ordering.h"
#include "replay/support/heap.h"
#include "replay/text/nearest.h"

#include <stdlib.h>
#include <string.h>

void dio_evaluator_free(dio_evaluator *evaluator)
{
    dio_sound_starts_free(&evaluator->sounds);
    dio_path_index_free(&evaluator->paths);
    free(evaluator->cells);
    dio_buffer_free(&evaluator->screen);
}

/* The frame's text as it lies on the text grid: one line a row, with spaces where there is none. */
static const char *read_screen(dio_evaluator *evaluator, const dio_frame *frame)
{
    dio_buffer_cut(&evaluator->screen, 0);
    if (!frame || frame->block_count == 0)
        return "";
    const size_t columns = (size_t)frame->text_columns;
    const size_t cells = columns * (size_t)frame->text_rows;
    evaluator->cells = dio_heap_reserve(evaluator->cells, &evaluator->cell_capacity, cells,
                                        sizeof *evaluator->cells);
    for (size_t cell = 0; cell < cells; cell++)
        evaluator->cells[cell] = " ";
    for (const dio_text_block *block = frame->blocks; block < frame->blocks + frame->block_count;
         block++) {
        for (size_t index = 0; index < block->glyph_count; index++) {
            const dio_text_glyph *glyph = &block->glyphs[index];
            const size_t cell = (size_t)((int64_t)block->row + glyph->row) * columns +
                                (size_t)((int64_t)block->column + glyph->column);
            for (size_t half = 0; half < glyph->width && cell + half < cells; half++)
                evaluator->cells[cell + half] = half == 0 ? glyph->text : "";
        }
    }
    for (size_t first = 0; first < cells; first += columns) {
        for (size_t cell = first; cell < first + columns; cell++)
            for (const char *byte = evaluator->cells[cell]; *byte; byte++)
                dio_buffer_add_char(&evaluator->screen, *byte);
        dio_buffer_add_char(&evaluator->screen, '\n');
    }
    return dio_buffer_text(&evaluator->screen);
}

static void describe_screen(const char *screen, dio_buffer *found)
{
    const bool blank = screen[strspn(screen, " \n")] == '\0';
    dio_buffer_add_text(found, blank ? "no text on the screen" : "this text:");
    for (const char *row = screen + strspn(screen, " \n"); *row; row += strspn(row, " \n")) {
        size_t length = strcspn(row, "\n");
        while (row[length - 1] == ' ')
            length--;
        dio_buffer_printf(found, "\n    %.*s", (int)length, row);
        row += length;
    }
}

typedef struct scene_search {
    dio_nearest nearest;
    bool in_play;
    size_t count;
    dio_buffer *names;
} scene_search;

static void visit_scene(void *user, const dio_subject *subject)
{
    scene_search *search = user;
    if (subject->kind != DIO_SUBJECT_SCENE || !subject->name)
        return;
    search->in_play |= strcmp(subject->name, search->nearest.unknown) == 0;
    if (search->names) {
        dio_nearest_offer(&search->nearest, subject->name);
        dio_buffer_printf(search->names, "%s%s", search->count++ > 0 ? ", " : "", subject->name);
    }
}

static bool is_in_play(dio_path_index *paths, dio_app *app, const char *name, dio_buffer *found)
{
    scene_search search = {.nearest.unknown = name, .names = found};
    if (found)
        dio_app_visit_named(app, visit_scene, &search);
    else
        dio_path_index_visit(paths, app, name, visit_scene, &search);
    if (found)
        dio_buffer_printf(found, "%s in play%s", search.count == 0 ? "no scene" : "",
                          search.in_play ? "" : search.nearest.hint);
    return search.in_play;
}

static dio_verdict verdict_on(const dio_condition *condition, bool is_so)
{
    return is_so != condition->negated ? DIO_VERDICT_HOLDS : DIO_VERDICT_FAILS;
}

static dio_verdict evaluate_existence(dio_path_index *paths, dio_app *app,
                                      const dio_condition *condition, dio_buffer *found)
{
    dio_path_target target;
    const dio_path_result result = dio_path_index_lookup(paths, app, condition->name, &target);
    if (found && result >= DIO_PATH_WHOLE) {
        dio_buffer_add_text(found, "that it exists");
    } else if (found) {
        dio_buffer_add_text(found, result == DIO_PATH_NO_PART ? "that " : "");
        dio_path_explain(app, condition->name, found);
    }
    return result == DIO_PATH_NO_FIELD ? DIO_VERDICT_MISTAKE
                                       : verdict_on(condition, result >= DIO_PATH_WHOLE);
}

static dio_verdict evaluate_field(dio_path_index *paths, dio_app *app,
                                  const dio_condition *condition, dio_buffer *found)
{
    dio_path_target target;
    const dio_path_result result = dio_path_index_lookup(paths, app, condition->name, &target);
    if (result != DIO_PATH_FOUND) {
        if (found)
            dio_path_explain(app, condition->name, found);
        if (result == DIO_PATH_NO_OWNER && strchr(condition->name, '.'))
            return DIO_VERDICT_ABSENT;
        return result == DIO_PATH_NO_PART ? DIO_VERDICT_FIELDLESS : DIO_VERDICT_MISTAKE;
    }
    dio_order order = DIO_ORDER_NONE;
    if (!dio_field_order(&target, condition, &order, found))
        return DIO_VERDICT_MISTAKE;
    if (found) {
        dio_scalar_format(found, &target.scalar);
        dio_buffer_add_text(found, target.hashed ? ", the hash of that array" : "");
    }
    return verdict_on(condition, (condition->relation & order) != 0);
}

dio_verdict dio_evaluate(dio_evaluator *evaluator, dio_app *app, const dio_command *command,
                         int64_t frame, dio_buffer *found)
{
    const dio_condition *condition = command->condition;
    if (condition->kind == DIO_CONDITION_FIELD)
        return evaluate_field(&evaluator->paths, app, condition, found);
    if (condition->kind == DIO_CONDITION_SCENE)
        return verdict_on(condition, is_in_play(&evaluator->paths, app, condition->name, found));
    if (condition->kind == DIO_CONDITION_EXISTS)
        return evaluate_existence(&evaluator->paths, app, condition, found);
    if (condition->kind == DIO_CONDITION_CELL)
        return verdict_on(condition,
                          dio_cell_test_holds(&condition->cell, dio_app_frame(app), found));
    if (condition->kind == DIO_CONDITION_TEXT) {
        const char *screen = read_screen(evaluator, dio_app_frame(app));
        if (found)
            describe_screen(screen, found);
        return verdict_on(condition, strstr(screen, condition->name) != NULL);
    }
    if (found)
        dio_sound_starts_describe(&evaluator->sounds, condition->name, found);
    return verdict_on(condition, dio_sound_starts_count(&evaluator->sounds, command, frame));
}
