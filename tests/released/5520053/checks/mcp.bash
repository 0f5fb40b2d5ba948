# shellcheck shell=bash
# MCP over HTTP and stdio in each revision, and the arguments that its list of tools names.
# shellcheck source=helpers.bash
source "$(dirname "$0")/helpers.bash" || exit

# request METHOD PARAMS
request() {
    jq -cn --arg method "$1" --argjson params "$2" '{jsonrpc: "2.0", id: 1, $method, $params}'
}
greeting() {
    request initialize "{\"protocolVersion\":\"$1\",\"capabilities\":{},\"clientInfo\":{\"name\":\"guard\",\"version\":\"1\"}}"
}
# post REVISION BODY [CURL_OPTION...]
post() {
    exits 0 curl --silent --fail --noproxy '*' "http://127.0.0.1:$REPRISE_PORT/mcp" --data-binary "$2" \
        -H 'Content-Type: application/json' -H 'Accept: application/json, text/event-stream' \
        -H "MCP-Protocol-Version: $1" "${@:3}"
}
read_status='{"name":"read","arguments":{"target":{"id":"status"}}}'
status_is_ready='.result.content[0].text | fromjson | .text == "Ready"'

desk
for revision in 2025-03-26 2025-06-18 2025-11-25; do
    post $revision "$(greeting $revision)"
    holds ".result.protocolVersion == \"$revision\""
    note initialize
    post $revision "$(request tools/call "$read_status")"
    holds "$status_is_ready"
    note tools/call
done
post 2025-03-26 "[$(request ping '{}')]"
holds '.[0].result == {}'
meta='{"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}}'
post 2026-07-28 "$(request server/discover "$meta")" -H 'Mcp-Method: server/discover'
note server/discover
post 2026-07-28 "$(request tools/call "$(jq -c ". + $meta" <<<"$read_status")")" -H 'Mcp-Method: tools/call' -H 'Mcp-Name: read'
holds "$status_is_ready"
post 2025-11-25 "$(request tools/call '{"name":"screenshot","arguments":{}}')"
holds '.result.content | any(.type == "image" and .mimeType == "image/png" and .data != "")'
post 2025-11-25 "$(request tools/call '{"name":"click","arguments":{}}')"
holds '.result.isError and (.result.content[0].text | contains("BAD_INPUT"))'
post 2025-11-25 "$(request no/such/method '{}')"
note error
holds '.error.code == -32601'

# A client checks a call against this list, so each argument must stay in it, and none may become required.
unlisted='.result.tools as $now | $released[0][] | . as $old | ($now | map(select(.name == $old.name))[0].inputSchema) as $schema
    | (.arguments - [$schema | .. | .properties? | objects | keys[]] | .[] | "\($old.name) lacks \(.)"),
      (($schema.required // []) - .required | .[] | "\($old.name) requires \(.)")'
post 2025-11-25 "$(request tools/list '{}')"
problems=$(jq -r --slurpfile released "$release/checks/tools.json" "$unlisted" "$out")
[ -z "$problems" ] || fail "$problems"
holds '["snapshot", "read"] - [.result.tools[] | select(.annotations.readOnlyHint).name] == []'
exits 0 reprise tools --json click
holds '.[0] | .name == "click" and .inputSchema.type == "object" and .description != null'

# over_stdio ARGUMENT... has `reprise mcp` answer a greeting and a call of `session`.
over_stdio() {
    local from_server to_server reply
    coproc { exec reprise mcp "$@"; }
    process=$!
    started+=("$process")
    from_server=${COPROC[0]} to_server=${COPROC[1]}
    greeting 2025-06-18 >&"$to_server"
    read -r -t 120 -u "$from_server" reply || fail "the greeting got no answer"
    echo '{"jsonrpc":"2.0","method":"notifications/initialized"}' >&"$to_server"
    request tools/call '{"name":"session","arguments":{}}' >&"$to_server"
    read -r -t 120 -u "$from_server" reply || fail "the call got no answer"
    jq -r '.result.content[0].text' <<<"$reply" >"$out"
    exec {to_server}>&-
    ends 0
}
over_stdio --port "$REPRISE_PORT"
holds '.plugins | length == 2'
over_stdio --port 0 --bind 127.0.0.1 --allow-other-users --fresh --files data --env GREETING=hello --tests-dir elsewhere \
    --plugin "$BOARD_PLUGIN" --palette off --mode background --start-timeout 60 -- order-desk
holds '.fresh and (.testsDir | endswith("/elsewhere")) and [.plugins[].name] == ["board"]'
all_fields_are_there
