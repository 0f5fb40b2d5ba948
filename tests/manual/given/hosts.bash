# shellcheck shell=bash
# Starts apps for the examples, and calls tools.

# await_line FILE TEXT waits until the last job has written TEXT, and fails if that job ends first.
await_line() {
    until grep -qs "$2" "$1"; do
        kill -0 $! || { cat "$1" && false; }
        sleep 0.02
    done
}

# serve COMMAND... starts a host. The runner ends it after the block.
serve() {
    end_host
    rm -f "$MANUAL_SCRATCH/host.log"
    "$@" &>"$MANUAL_SCRATCH/host.log" &
    host_pid=$!
    await_line "$MANUAL_SCRATCH/host.log" 'listening on'
}

end_host() {
    if [ -n "${host_pid:-}" ]; then
        kill "$host_pid"
        wait "$host_pid" || true
    fi
    host_pid=
}

host() {
    serve reprise launch --fresh -- "$@"
}

display() {
    Xvfb -displayfd 1 -noreset -nolisten tcp -screen 0 1280x720x24 >"$MANUAL_SCRATCH/display" 2>/dev/null &
    await_line "$MANUAL_SCRATCH/display" '[0-9]'
    DISPLAY=:$(<"$MANUAL_SCRATCH/display")
    export DISPLAY
}

# tool NAME [JSON] calls a tool of Order Desk, unless the block has been given another app.
tool() {
    [ -n "${host_pid:-}" ] || host order-desk
    reprise "$@"
}

step() {
    tool batch "$(jq --slurp '{steps: .}' <<<"$*")"
}

find_target() {
    tool read "{\"target\":$1}"
}

# as_person reprise record NAME ... makes the steps of $demonstration in place of a person, and saves them.
as_person() {
    serve "$@"
    reprise batch "$(jq '{steps}' <<<"${demonstration:?}")"
    reprise export_recorded_test "{\"name\":\"$3\"}"
    end_host
}

# mcp_call TOOL JSON COMMAND... calls a tool of the server that COMMAND starts, and prints the text of the result.
mcp_call() {
    local reply
    coproc server { exec "${@:3}" 2>/dev/null; }
    # shellcheck disable=SC2154 # coproc sets it.
    local pid=$server_PID input=${server[1]}
    jq -cn --arg name "$1" --argjson arguments "$2" \
        '{jsonrpc: "2.0", id: 1, method: "tools/call", params: {$name, $arguments}}' >&"$input"
    read -r reply <&"${server[0]}"
    exec {input}>&-
    wait "$pid"
    jq -er '.result | select(.isError | not) | .content[0].text' <<<"$reply"
}

act() {
    mcp_call act "$1" reprise mcp --fresh --tools lean -- order-desk
}
