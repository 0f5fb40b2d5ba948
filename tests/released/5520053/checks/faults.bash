# shellcheck shell=bash
# What Reprise replies, and how it exits, when something is amiss.
# shellcheck source=helpers.bash
source "$(dirname "$0")/helpers.bash" || exit

echo 'not a library' >broken.so
host launch --fresh --plugin "$BOARD_PLUGIN" --plugin "$PWD/broken.so" -- order-desk
call session '{}' '.plugins | any(.ready == false and .error != null)'
call vocabulary '{}' '.problems | any(contains("broken.so"))'
refused BAD_INPUT click '{}'
holds '.errorType == "INPUT_ERROR"'
refused UNSUPPORTED inspect '{"op":"ask","question":"Anyone?"}'
refused STORAGE screenshot "{\"path\":\"$PWD/broken.so/shot.png\"}"
holds '.errorType == "HOST_ERROR"'

# A file takes the place of the folder that traces go to.
traced='{"name":"cart/add-one","trace":"on"}'
call run_recorded_test "$traced"
traces=$(dirname "$(got .trace)")
[[ $traces == "$work"/*/* ]] || fail "the trace is not in a folder of its own"
mv "$traces" "$work/traces"
touch "$traces"
call run_recorded_test "$traced" '.passed and .noTrace != null'
rm "$traces"

call recording '{"op":"load","test":{"version":1,"steps":[{"action":"type","target":{"role":"password"},"secret":"unset"}]}}'
call export_recorded_test '{"name":"secret"}' '.secretsToSet == ["REPRISE_SECRET_UNSET"]'

call recording '{"op":"start"}'
for _ in {1..6}; do
    call batch "$(jq -cn '{steps: [range(100) | {action: "set_clipboard", text: "a"}]}')"
done
call recording '{"op":"history"}' '.earlier > 0'

# The next host of the same app offers the steps that this one leaves behind.
fails APP_CRASHED do_action '{"action":{"action":"do","step":"crash"}}'
kill -TERM "$process"
ends 139
mkdir -p "$REPRISE_STATE_DIR/leases"
echo damaged >"$REPRISE_STATE_DIR/leases/leases.json"
host launch --fresh -- order-desk
call session '{}' '.unfinished.steps >= 600 and .ownersUnknown != null'
stop
rm "$REPRISE_STATE_DIR/leases/leases.json"

echo '{"version":1,"steps":[{"action":"click","target":{"name":"None"},"timeout":600000}]}' >endless.json
exits 4 reprise test endless.json --timeout 1 -- order-desk
exits 3 reprise test endless.json --start-timeout 1 -- tail -f /dev/null

# Each command is interrupted once it has started the app.
mkfifo "$work/up"
for command in test repair shrink; do
    start reprise $command endless.json -- sh -c 'echo >"$0"; exec order-desk' "$work/up"
    read -r <"$work/up"
    stop
done
exits 143 reprise lease run build -- sh -c 'kill -TERM $$'
all_fields_are_there
