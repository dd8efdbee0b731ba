# shellcheck shell=sh
# What other-systems and newest-tools share. Each sets `name` first.
unset MAKEFLAGS MFLAGS MAKELEVEL

stop() {
    printf '%s\n' "${name:?}: $*" >&2
    exit 1
}

# logged LOG COMMAND...: shows the end of a command's output only if it fails.
logged() {
    log=$1
    shift
    "$@" >"$log" 2>&1 || {
        tail -n 40 "$log" >&2
        stop "$1 failed; all of its output is in $PWD/$log"
    }
}

# conda_install FOLDER PACKAGE...: their newest versions, in a folder of the build.
conda_install() {
    folder=$1 action=create
    shift
    command -v micromamba >/dev/null ||
        stop "install micromamba, with which this fetches from conda-forge: $*"
    [ ! -d "$folder/conda-meta" ] || action=update
    logged micromamba.log micromamba "$action" -y -p "$folder" --override-channels -c conda-forge "$@"
}

# borrow_headers FOLDER HEADER...: links this system's copies into a folder of their own, so that
# another compiler can see them without seeing this system's C library.
# shellcheck disable=SC2086 # lists of words
borrow_headers() {
    folder=$1
    shift
    mkdir -p "$folder"
    for header; do
        path=$(echo "#include <$header>" | $CC $HOST_CPPFLAGS -M -x c - | tr ' ' '\n' |
            grep -m 1 "/$header\$") || stop "there is no $header; ./bootstrap check installs it"
        case $header in */*) path=${path%/*} ;; esac
        ln -sf "$path" "$folder"
    done
}
