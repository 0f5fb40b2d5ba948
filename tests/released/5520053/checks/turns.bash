# shellcheck shell=bash
# The lease on an app, and shared resources through their tools and commands.
# shellcheck source=helpers.bash
source "$(dirname "$0")/helpers.bash" || exit

desk
call session '{"op":"lease","owner":"ann","ttlMs":600000,"waitMs":0}'
token=$(got .token)
refused BUSY hover '{"target":{"name":"Remove"}}'
refused BUSY session '{"op":"lease","owner":"bo"}'
exits 0 reprise --lease "$token" hover '{"target":{"name":"Remove"}}'
leased=\"_lease\":\"$token\"
call recording "{\"op\":\"stop\",$leased}"
call export_recorded_test "{\"name\":\"leased\",$leased}"
call export_test "{\"name\":\"leased\",$leased}"
call run_recorded_test "{\"name\":\"leased\",$leased}"
call vocabulary "{$leased}"
call plugin_call "{\"plugin\":\"board\",\"method\":\"notes\",$leased}"
call session "{\"op\":\"renew\",\"token\":\"$token\"}"
call session "{\"op\":\"release\",\"token\":\"$token\"}"
call hover '{"target":{"name":"Remove"}}'

exits 0 reprise resources declare build --holders 1 --about "Before a full build"
call resource "{\"op\":\"acquire\",\"name\":\"build\",\"owner\":\"ann\",\"ttlMs\":60000,$leased}" .granted
call resource '{"op":"acquire","name":"build","owner":"bo","waitMs":0}' '.granted == false and .position == 1'
call resource '{"op":"acquire","name":"build","owner":"cy","waitMs":0}' '.position == 2'
call resource '{"op":"extend","name":"build","owner":"ann","ttlMs":600000}'
call resource '{"op":"status","name":"build","owner":"bo"}' '.position == 1'
call list_resources "{$leased}"
says "Before a full build"
call session '{"op":"info"}' '.owners | has("ann")'
exits 0 reprise resources list --json
note resources
call resource '{"op":"leave","name":"build","owner":"cy"}'
call resource '{"op":"release","name":"build","owner":"ann"}'
call resource '{"op":"status","name":"build","owner":"bo"}' .granted

call resource '{"op":"acquire","name":"build","owner":"cy","waitMs":0}'
call resource '{"op":"acquire","name":"build","owner":"di","waitMs":0}'
exits 0 reprise resources drop build --owner cy
exits 0 reprise lease leave build --owner di
note lease/leave
exits 0 reprise resources end build --owner bo
call resource '{"op":"status","name":"build","owner":"bo"}' '.lost != null and .holders == [] and .line == []'

# lasts MINUTES: the lease in the output ends so many minutes from now, give or take five.
lasts() {
    local left=$(($(date -d "$(got .expiresAt)" +%s) - EPOCHSECONDS))
    ((left > ($1 - 5) * 60 && left < ($1 + 5) * 60)) || fail "the lease does not last $1 minutes"
}
exits 0 reprise lease wait build --owner ann --ttl-ms 3600000
note lease/wait
lasts 60
exits 0 reprise lease extend build --owner ann --ttl-ms 7200000
note lease/extend
lasts 120
exits 0 reprise resources
says ann
exits 0 reprise lease release build --owner ann
note lease/release
exits 1 reprise lease extend build --owner ann
exits 5 reprise lease run build --owner runner --ttl-ms 60000 -- sh -c 'reprise resources; exit 5'
says runner
exits 0 reprise log leases
says runner

exits 0 reprise resources declare pair --holders 2
start tail -f /dev/null
exits 0 reprise lease wait pair --owner tied --pid "$process"
exits 0 reprise resources --json
holds '.resources[] | select(.name == "pair") | .capacity == 2 and [.holders[].owner] == ["tied"]'
stop
eventually '.resources[] | select(.name == "pair") | .holders == []' resources --json

start reprise resources --watch
await build
exits 0 reprise lease wait other --owner watched
await watched
start reprise resources serve --port 0 --bind 127.0.0.1 --allow-other-users
await 'http://127\.0\.0\.1:[0-9]+/'
exits 0 curl --silent --fail --noproxy '*' "${BASH_REMATCH[0]}"
says watched
exits 0 reprise resources undeclare build
exits 0 reprise resources
lacks "Before a full build"
all_fields_are_there
