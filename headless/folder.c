#include "headless/folder.h"

#include "replay/script/script.h"
#include "replay/text/table.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct search {
    dio_script_path_fn *visit;
    void *user;
    dio_buffer path;
    dio_table stems; /* of the scripts found */
    dio_problem *problem;
} search;

static int by_name(const struct dirent **one, const struct dirent **other)
{
    return strcmp((*one)->d_name, (*other)->d_name);
}

static int is_shown(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

/* Names come in order, so a script has been seen by the time that its trace is. */
static void visit_file(search *self)
{
    const char *path = self->path.bytes;
    dio_buffer stem = {0};
    dio_buffer_add_text(&stem, path);
    if (dio_name_cut_ending(&stem, ".play")) {
        dio_table_enter(&self->stems, stem.bytes);
        self->visit(self->user, path);
    } else if ((dio_name_cut_ending(&stem, ".trace") || dio_name_cut_ending(&stem, ".trace.gz")) &&
               !dio_table_find(&self->stems, stem.bytes)) {
        dio_problem warning;
        dio_problem_set(&warning, "%s: warning: it is not checked, as there is no %s.play", path,
                        stem.bytes);
        fprintf(stderr, "%s\n", warning.text);
    }
    dio_buffer_free(&stem);
}

/* The path is empty, or ends in a slash. Its length limits the recursion. */
static bool visit_folder(search *self) /* NOLINT(misc-no-recursion) */
{
    const size_t length = self->path.length;
    const char *folder = length > 0 ? self->path.bytes : ".";
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_shown, by_name);
    bool readable =
        count >= 0 || dio_problem_set(self->problem, "cannot read %s: %s", folder, strerror(errno));
    for (int index = 0; index < count; index++) {
        struct stat status;
        dio_buffer_cut(&self->path, length);
        dio_buffer_add_text(&self->path, entries[index]->d_name);
        free(entries[index]);
        if (readable && lstat(self->path.bytes, &status) == 0 && S_ISDIR(status.st_mode)) {
            dio_buffer_add_char(&self->path, '/');
            readable = visit_folder(self);
        } else if (readable) {
            visit_file(self);
        }
    }
    free(entries);
    return readable;
}

bool dio_folder_visit_scripts(const char *folder, dio_script_path_fn *visit, void *user,
                              dio_problem *problem)
{
    search self = {.visit = visit, .user = user, .problem = problem};
    if (strcmp(folder, ".") != 0)
        dio_buffer_printf(&self.path, "%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/");
    const bool found = visit_folder(&self) &&
                       (self.stems.count > 0 ||
                        dio_problem_set(problem, "there is no .play file under %s", folder));
    dio_buffer_free(&self.path);
    dio_table_free(&self.stems);
    return found;
}
