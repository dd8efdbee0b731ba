#include "replay/session/command.h"

#include <string.h>

static bool is_printable(const char *word)
{
    dio_buffer visible = {0};
    dio_buffer_add_visible(&visible, word, strlen(word));
    const bool same = strcmp(dio_buffer_text(&visible), word) == 0;
    dio_buffer_free(&visible);
    return same;
}

/* As a shell reads it back. Only $'...' can spell a control character. */
static void add_quoted(dio_buffer *text, const char *word)
{
    static const char plain[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-+./:,@";
    if (word[0] && !word[strspn(word, plain)]) {
        dio_buffer_add_text(text, word);
        return;
    }
    const bool printable = is_printable(word);
    dio_buffer_add_text(text, printable ? "'" : "$'");
    for (; *word; word++) {
        if (!printable && !strchr(plain, *word))
            dio_buffer_printf(text, "\\%03o", (unsigned)(uint8_t)*word);
        else if (*word == '\'')
            dio_buffer_add_text(text, "'\\''");
        else
            dio_buffer_add_char(text, *word);
    }
    dio_buffer_add_char(text, '\'');
}

/* A value that begins with a dash would otherwise pass for the next option. */
static void add_option(dio_buffer *text, const char *name, const char *value)
{
    dio_buffer_printf(text, " --%s%c", name, value[0] == '-' ? '=' : ' ');
    add_quoted(text, value);
}

static void add_game_options(dio_buffer *text, const dio_game_config *game)
{
    const dio_option *own = game->desc->options;
    for (size_t index = 0; own && game->values && own[index].name; index++) {
        if (game->values[index] && own[index].argument)
            add_option(text, own[index].name, game->values[index]);
        else if (game->values[index])
            dio_buffer_printf(text, " --%s", own[index].name);
    }
}

/* A game can take the name of an option for one of its own. */
static bool has_viewer(const dio_game_config *game)
{
    for (const dio_option *own = game->desc->options; own && own->name; own++)
        if (strcmp(own->name, "view") == 0)
            return false;
    return game->viewer != NULL;
}

static bool is_standard(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

static void add_check(dio_buffer *text, const dio_session_config *config)
{
    add_option(text, "check", config->files.check);
    if (config->state_only || config->undrawn)
        dio_buffer_add_text(text, " --state-only");
    for (size_t index = 0; index < config->ignored_count; index++)
        add_option(text, "ignore", config->ignored[index]);
}

void dio_view_command(dio_buffer *text, const dio_session_config *config)
{
    const char *check = config->files.check;
    /* An empty script stands for no input, where the viewer would otherwise wait for a player. */
    const char *script =
        config->script_path || (check && config->frames == 0) ? config->script_path : "/dev/null";
    const bool unnamed =
        config->source.advance || config->check || (config->script && !config->script_path);
    if (!has_viewer(&config->game) || unnamed || is_standard(script) || is_standard(check))
        return;
    dio_buffer_add_text(text, "  to see it: ");
    add_quoted(text, config->game.viewer);
    dio_buffer_add_text(text, " --view");
    if (script) {
        dio_buffer_add_text(text, script[0] == '-' ? " ./" : " ");
        add_quoted(text, script);
    }
    if (check)
        add_check(text, config);
    add_game_options(text, &config->game);
    if (config->has_seed)
        dio_buffer_printf(text, " --seed %llu", (unsigned long long)config->seed);
    if (config->frames > 0)
        dio_buffer_printf(text, " --frames %lld", (long long)config->frames);
    if (config->legacy_keyboard)
        dio_buffer_add_text(text, " --keyboard legacy");
    if (config->game.timeout > 0)
        dio_buffer_printf(text, " --timeout %lld.%03d", (long long)(config->game.timeout / 1000),
                          (int)(config->game.timeout % 1000));
    dio_buffer_add_char(text, '\n');
}

void dio_view_recording_command(dio_buffer *text, const dio_session_config *config)
{
    if (config->files.record)
        dio_view_command(
            text, &(dio_session_config){.game = config->game, .script_path = config->files.record});
}
