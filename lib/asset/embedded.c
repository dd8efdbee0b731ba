#include "asset/embedded.h"

#include "asset/name.h"

#include <stdlib.h>
#include <string.h>

static int compare_name(const void *name, const void *file)
{
    return strcmp(name, ((const dio_embedded_file *)file)->name);
}

static const dio_embedded_file *find_exact(const dio_embedded_folder *folder, const char *name)
{
    return bsearch(name, folder->files, folder->count, sizeof *folder->files, compare_name);
}

static const dio_embedded_file *find_within(const dio_embedded_folder *folder, const char *within,
                                            const char *name)
{
    char joined[PATH_MAX];
    if (!dio_name_join(within, strlen(within), name, joined))
        return NULL;
    const dio_embedded_file *file = find_exact(folder, joined);
    const size_t length = strlen(folder->name);
    if (!file && strncmp(joined, folder->name, length) == 0 && joined[length] == '/')
        file = find_exact(folder, joined + length + 1);
    return file;
}

const dio_embedded_file *dio_embedded_find(const dio_embedded_folder *folder,
                                           const char *asset_folder, const char *name)
{
    if (folder->count == 0 || name[0] == '/')
        return NULL;
    const dio_embedded_file *file = asset_folder ? find_within(folder, asset_folder, name) : NULL;
    return file ? file : find_within(folder, "", name);
}
