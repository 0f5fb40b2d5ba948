# shellcheck shell=bash
# Each thing that a plugin may offer reaches it.
# shellcheck source=helpers.bash
source "$(dirname "$0")/helpers.bash" || exit

host launch --fresh --env BOARD_LOGS_IN=1 --plugin "$BOARD_PLUGIN" -- order-desk
call session '{}' '.plugins[0] | .name == "board" and .ready'
holds '["reset", "login", "busy", "parts", "steps", "hooks"] - .plugins[0].offers == []'
call vocabulary '{"op":"describe","step":"note"}'
says "Note {text}, {integer}, {number} and {flag}"

params='{"text":"é","integer":2,"number":2.5,"flag":true}'
call do_action "{\"action\":{\"action\":\"do\",\"step\":\"note\",\"params\":$params}}"
call session '{"op":"login","alias":"boss"}'
call plugin_call '{"plugin":"board","method":"notes","args":{},"timeout":20000}' \
    ".result == {resets: 1, login: \"manager 9\", step: $params}"

call do_action '{"action":{"action":"do","step":"show-board"}}'
call click '{"target":{"role":"button","name":"Start"}}'
call expect '{"target":{"id":"start"},"text":"1","state":["selected"]}'
call expect '{"target":{"role":"label","name":"Caption"}}'

call do_action '{"action":{"action":"do","step":"show-code"}}'
call type '{"target":{"id":"code"},"text":"123456"}' '.shows == "123-456"'

exits 4 reprise plugin_call '{"plugin":"board","method":"throw"}'
says "as ordered"
call plugin_call '{"plugin":"board","method":"busy","args":{"with":"saving"}}' '.result == "saving"'
exits 4 reprise click '{"target":{"id":"start"},"timeout":100}'
says saving
all_fields_are_there
