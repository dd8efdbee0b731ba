# shellcheck shell=sh
# `diorama embed`, and `diorama convert` for maps.

diorama=$BUILD/diorama

# A tile set of the two halves of a picture, and a map that puts them together again.
write_assets() {
    mkdir -p assets/maps
    cp "$SOURCE/examples/ship.png" assets
    echo '<tileset tilewidth="16" tileheight="16"><image source="ship.png"/></tileset>' >assets/ship.tsx
    cat >assets/maps/cave.tmx <<'MAP'
<map width="2" height="1" tilewidth="16" tileheight="16" backgroundcolor="#102030">
 <tileset firstgid="1" source="../ship.tsx"/>
 <layer parallaxx="0.5"><data encoding="csv">1,2</data></layer>
</map>
MAP
}

# build PROGRAM SOURCE...: a game that loads the map and a sound, and copies a data file to "copy".
build() {
    cat >game.c <<'C'
#include <diorama/diorama.h>
#include <stdio.h>
static dio_status init(dio_app *app, dio_scene *scene)
{
    dio_data data, empty;
    dio_sound sound;
    if (dio_tiled_load(scene, &(dio_tiled_desc){.file = "maps/cave.tmx"}, NULL) ||
        dio_sound_load(app, "jump.wav", &sound) || dio_data_load(app, "empty", &empty) ||
        dio_data_load(app, "odd \"name\"?\?!", &data) || empty.size != 0)
        return DIO_ERR_FILE;
    FILE *copy = fopen("copy", "wb");
    fwrite(data.bytes, 1, data.size, copy);
    return fclose(copy);
}
int main(int argc, char **argv)
{
    const dio_scene_desc scene = {.name = "cave", .oninit = init};
    return dio_main(&(dio_app_desc){.first_scene = &scene, .asset_folder = "assets"}, argc, argv);
}
C
    program=$1
    shift
    # shellcheck disable=SC2086 # lists of words
    exits 0 "$BUILD/libtool" --tag=CC --mode=link $CC $CFLAGS $LDFLAGS -no-install -std=c11 \
        -pedantic -Werror -fvisibility=hidden -I"$SOURCE/lib" -o "$program" game.c "$@" \
        "$BUILD/libdiorama-headless.la" "$BUILD/libdiorama.la"
}

test_a_game_with_embedded_assets_runs_alone_and_gives_the_same_trace() {
    write_assets
    cp "$SOURCE/examples/demo/assets/jump.wav" assets
    : >assets/empty
    # Every kind of byte, over more than one block; then trigraphs, and digits after an escape.
    odd='assets/odd "name"??!'
    { head -c 70000 "$SOURCE/examples/demo/assets/trail.mp3" && printf '??/\\"\n7\0001'; } >"$odd"
    mkdir elsewhere alone
    build plain
    (cd elsewhere && exits 0 ../plain --headless --frames 2 --trace ../plain.trace)
    contains plain.trace 'asset ship.tsx '
    contains plain.trace 'asset empty '

    exits 0 "$diorama" embed assets/ assets.c
    build alone/game assets.c
    cp "$odd" expected
    rm -r assets
    (cd alone && exits 0 ./game --headless --frames 2 --trace ../alone.trace)
    same expected alone/copy
    exits 0 "$diorama" diff plain.trace alone.trace
}

test_embed_gives_the_same_source_without_hidden_files_or_its_own_output() {
    write_assets
    exits 0 "$diorama" embed assets first.c
    mkdir assets/.git
    echo secret >assets/.git/config
    exits 0 "$diorama" embed assets assets/all.c
    exits 0 "$diorama" embed "$PWD/assets" assets/all.c
    same first.c assets/all.c
    [ "$(sed -n 's/^    {"\(.*\)",$/\1/p' first.c | xargs)" = 'maps/cave.tmx ship.png ship.tsx' ] ||
        fail "the names are not sorted"
}

test_embed_refuses_with_the_cause_and_keeps_the_old_output() {
    echo old >out.c
    mkdir folder
    refuses 'embed takes a folder and a file' "$diorama" embed folder
    refuses 'must end in .c' "$diorama" embed folder ship.png
    refuses 'missing: No such file' "$diorama" embed missing out.c
    refuses 'out.c: Not a directory' "$diorama" embed out.c other.c
    refuses 'folder: there are no files' "$diorama" embed folder out.c
    for bad in 'ln -s . folder/x:a link to a folder that it is in' 'ln -s gone folder/x:No such file' \
        'mkfifo folder/x:a device or pipe' 'dd if=/dev/null of=folder/x bs=1048576 seek=257:too large'; do
        ${bad%%:*} 2>/dev/null
        refuses "folder/x: ${bad#*:}" "$diorama" embed folder out.c
        rm folder/x
    done
    [ "$(cat out.c)" = old ] || fail "the output was changed"
}

test_convert_draws_a_map_on_transparency_and_without_parallax() {
    write_assets
    exits 0 "$diorama" convert assets/maps/cave.tmx map.png
    cat >ship.tmj <<'MAP'
{"width": 1, "height": 1, "tilewidth": 32, "tileheight": 16,
 "layers": [{"type": "imagelayer", "image": "assets/ship.png"}]}
MAP
    exits 0 "$diorama" convert ship.tmj ship.png
    same map.png ship.png
    exits 0 "$diorama" convert assets/ship.png plain.png
    same map.png plain.png
    refuses 'it holds a tileset; a Tiled map is needed' "$diorama" convert assets/ship.tsx out.png
    echo '<map width="2000" height="2000" tilewidth="16" tileheight="16"/>' >vast.tmx
    refuses 'too large to save at 32000x32000' "$diorama" convert vast.tmx out.png
    rm assets/ship.png
    refuses 'cave.tmx:2: assets/ship.tsx:1: assets/ship.png: no such file' \
        "$diorama" convert assets/maps/cave.tmx map.png
    same map.png ship.png
}
