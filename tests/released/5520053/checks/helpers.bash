# shellcheck shell=bash
# Every check is run as `bash CHECK.bash REPRISE PLUGIN`, and sources this first. It then works in a copy of project/.
set -euo pipefail
release=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/..")
fields=$release/checks/$(basename "$0" .bash).fields
PATH=$(dirname "$(readlink -f "$1")"):$PATH
BOARD_PLUGIN=$(readlink -f "$2")
work=$(mktemp -d)
out=$work/out
err=$work/err
started=()

clean_up() {
    # Some have ended by themselves, as they were meant to.
    kill "${started[@]}" 2>/dev/null || true
    wait
    rm -rf "$work"
}
trap clean_up EXIT

cp -r "$release/project" "$work/project"
cd "$work/project"
mkdir .reprise
echo '{"clerk": "rubberband"}' >.reprise/users.json
touch "$work/fields"
unset DISPLAY WAYLAND_DISPLAY QT_QPA_PLATFORM REPRISE_PORT REPRISE_AGENTS
export BOARD_PLUGIN REPRISE_STATE_DIR=$work/state REPRISE_USER_BOSS=manager REPRISE_SECRET_BOSS=paperclip

fail() {
    echo "$0:${BASH_LINENO[-2]}: a released promise is broken: $1" >&2
    head -c 4000 "$out" "$err" >&2
    exit 1
}

# exits CODE COMMAND... keeps the command's output for the assertions below.
exits() {
    local status=0
    "${@:2}" >"$out" 2>"$err" || status=$?
    [ "$status" = "$1" ] || fail "\`${*:2}\` exited with $status, not $1"
}

says() {
    grep -qF -- "$1" "$out" "$err" || fail "the output lacks \"$1\""
}

lacks() {
    ! grep -qF -- "$1" "$out" || fail "the output has \"$1\""
}

# holds FILTER: the output is JSON, for which jq finds the filter true.
holds() {
    [ "$(jq "$1" "$out")" = true ] || fail "this does not hold: $1"
}

# has FILE TEXT
has() {
    grep -qF -- "$2" "$1" || fail "$1 lacks \"$2\""
}

# Prints a part of the output.
got() {
    jq -r "$1" "$out"
}

# note LABEL adds the path and type of each field of the output to what has been seen.
note() {
    jq -r --arg name "$1" -f "$release/checks/fields.jq" "$out" >>"$work/fields" || fail "the output is not JSON"
}

# Ends each check that has a .fields file. A reply may gain fields, and must not lose one or change its type.
all_fields_are_there() {
    sort -u "$work/fields" -o "$work/fields"
    [ -z "${SEEN_FIELDS:-}" ] || cp "$work/fields" "$SEEN_FIELDS"
    sort -u "$fields" | comm -23 - "$work/fields" >"$out"
    : >"$err"
    [ ! -s "$out" ] || fail "these fields are gone from their replies, or have another type"
}

# call TOOL JSON [FILTER] calls a tool of the current host. The label of its reply is the tool and the `op`.
call() {
    exits 0 reprise "$1" "$2"
    note "$1$(jq -r 'if .op then "/" + .op else "" end' <<<"$2")"
    holds "${3:-.passed != false}"
}

# fails REASON TOOL JSON
fails() {
    exits 4 reprise "$2" "$3"
    note "$2/$1"
    holds ".passed == false and .reason == \"$1\""
}

# refused REASON TOOL JSON
refused() {
    exits 1 reprise "$2" "$3"
    cp "$err" "$out"
    note "$2/$1"
    holds ".reason == \"$1\""
}

# start COMMAND... runs it in the background as $process, and opens its output as $from_process.
start() {
    local pipe=$work/pipe-${#started[@]}
    mkfifo "$pipe"
    "$@" >"$pipe" &
    process=$!
    started+=("$process")
    exec {from_process}<"$pipe"
}

# await PATTERN reads that output up to a line that matches.
await() {
    local line
    while read -r -t 120 -u "$from_process" line; do
        [[ ! $line =~ $1 ]] || return 0
    done
    fail "no line matched $1"
}

# ends CODE waits for $process.
ends() {
    local status=0
    wait "$process" || status=$?
    [ "$status" = "$1" ] || fail "the process exited with $status, not $1"
}

stop() {
    kill -TERM "$process"
    ends 143
}

# host COMMAND ARGUMENT... starts `reprise launch` or `reprise record`, and makes it the current host.
host() {
    start reprise "$1" --port 0 "${@:2}"
    await '^reprise listening on http://127\.0\.0\.1:([0-9]+)/mcp$'
    export REPRISE_PORT=${BASH_REMATCH[1]}
}

# Order Desk with both plugins, in a fresh home.
desk() {
    host launch --fresh --plugin order-desk-plugin.so --plugin "$BOARD_PLUGIN" -- order-desk
}

# on_platform NAME: the app of the current host runs on this platform plugin of Qt.
on_platform() {
    exits 0 reprise do_action "{\"action\":{\"action\":\"do\",\"step\":\"on-platform\",\"params\":{\"name\":\"$1\"}}}"
}

# eventually FILTER ARGUMENT... asks Reprise until the filter holds, for what nothing announces.
eventually() {
    local deadline=$((SECONDS + 120))
    until reprise "${@:2}" >"$out" 2>"$err" && [ "$(jq "$1" "$out")" = true ]; do
        [ $SECONDS -lt $deadline ] || fail "this never held: $1"
    done
}

# Starts an X server and a window manager, for the rest of the check.
use_a_display() {
    start Xvfb -displayfd 1 -screen 0 1600x1000x24 -nolisten tcp -noreset
    await '^[0-9]+$'
    export DISPLAY=:${BASH_REMATCH[0]}
    start env HOME="$work" openbox --startup 'echo ready'
    await ready
}
