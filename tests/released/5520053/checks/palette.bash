# shellcheck shell=bash
# `record`, and the `inspect` tool with a person at the screen.
# shellcheck source=helpers.bash
source "$(dirname "$0")/helpers.bash" || exit

use_a_display
REPRISE_THEME=dark host record shown --bind 127.0.0.1 --allow-other-users --fresh --files data --env GREETING=hello \
    --plugin "$BOARD_PLUGIN" --tests-dir elsewhere --palette on --mode normal --start-timeout 60 -- order-desk
eventually '.palette and .recording.state == "recording"' session
call session '{}' '.fresh and (.testsDir | endswith("/elsewhere")) and .person == "recording"'
on_platform xcb
call do_action '{"action":{"action":"do","step":"show-board"}}'

click_start() {
    local board
    board=$(timeout 120 xdotool search --sync --onlyvisible --name '^Board$')
    timeout 120 xdotool windowmove "$board" 700 850 windowactivate --sync "$board" mousemove --window "$board" 30 20 click 1
}
click_start
eventually '.steps | any(.action == "click")' recording '{"op":"list"}'
call expect '{"target":{"id":"start"},"text":"1"}'

call inspect '{"op":"highlight","target":{"role":"tab"},"_lease":""}' '.matches | length == 3'
call inspect '{"op":"ask","question":"Which?","choices":["This","That"],"timeout":0}'

# Nothing announces that the call is waiting, so the question is cleared until the call ends.
start reprise inspect '{"op":"ask","question":"Why?"}'
until read -r -t 0 -u "$from_process"; do
    call inspect '{"op":"clear"}'
done
exits 0 cat <&"$from_process"
holds '.withdrawn and .answered == false'
call inspect '{"op":"clear"}'
call inspect '{"op":"pick","question":"Where?","timeout":0}'
click_start
call inspect '{"op":"pick","question":"Where?"}' '.target != null'

host launch --fresh --mode background --plugin "$BOARD_PLUGIN" -- order-desk
on_platform offscreen
all_fields_are_there
