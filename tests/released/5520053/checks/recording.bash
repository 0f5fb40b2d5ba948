# shellcheck shell=bash
# The `recording` tool, the exports, `run_recorded_test`, and the commands that read the log.
# shellcheck source=helpers.bash
source "$(dirname "$0")/helpers.bash" || exit

desk

# edit JSON ACTIONS makes an edit at the newest revision, and compares the actions of the steps afterwards.
edit() {
    call recording '{"op":"list"}'
    call recording "$(jq -c --argjson rev "$(got .rev)" '. + {$rev}' <<<"$1")"
    actions_are "$2"
}
actions_are() {
    call recording '{"op":"list"}' "[.steps | .. | .action? // empty] | join(\" \") == \"$1\""
}

call recording '{"op":"start","reset":true}' '.state == "recording"'
call menu '{"path":["Customers","Rename"]}' '.n == 1'
call type '{"target":{"role":"text","name":"Name"},"text":"Fjord Supplies"}'
call answer '{"button":"OK"}'
call expect '{"target":{"id":"status"},"text":"Renamed"}'
call recording '{"op":"list","wait":1}' '.waiting != null'
call recording '{"op":"list","from":1,"to":1}' '.next == 2'
call recording '{"op":"stop"}' '.state == "stopped"'
recorded=$(got .rev)
call session '{}'
id=$(got .recording.id)
call recording '{"op":"list","from":2,"to":3,"wait":true}' '[.steps[].n] == [2, 3]'

edit '{"op":"insert","n":1,"step":{"action":"hover","target":{"name":"Remove"}}}' "hover menu type answer"
edit '{"op":"insert","n":1,"check":{"target":{"id":"status"},"text":"Wrong"}}' "hover menu type answer"
edit '{"op":"edit","n":"1.1","check":{"text":"Ready"}}' "hover menu type answer"
edit '{"op":"edit","n":1,"say":"Look"}' "hover menu type answer"
edit '{"op":"edit","n":1,"step":{"action":"set_clipboard","text":"a"}}' "set_clipboard menu type answer"
edit '{"op":"move","n":1,"to":2}' "menu set_clipboard type answer"
edit '{"op":"group","n":3,"to":4,"say":"Enter the name"}' "menu set_clipboard type answer"
says "Enter the name"
edit '{"op":"unique","n":3}' "menu set_clipboard type answer"
says '${run.id}'
call recording '{"op":"replay","from":1,"to":4,"reset":true}' '.passed and .steps == 4'
edit '{"op":"delete","n":1,"to":2}' "type answer"
edit '{"op":"undo"}' "menu set_clipboard type answer"
refused CONFLICT recording "{\"op\":\"delete\",\"n\":1,\"rev\":$recorded}"
call recording "{\"op\":\"list\",\"at\":$recorded}" '.steps | length == 3'
edit "{\"op\":\"restore\",\"at\":$recorded}" "menu type answer"
call recording '{"op":"history"}'

call export_recorded_test '{"name":"rename","description":"It renames."}'
has uitest/rename.json "It renames."
call export_test '{"name":"rename","description":"It renames."}'
has uitest/rename.cpp UI_TEST
call run_recorded_test '{"name":"rename","reset":true,"trace":"on","timeout":60000,"stepTimeout":20000}' .passed
call run_recorded_test "{\"path\":\"$PWD/cases/board.json\",\"updatePictures\":true}" .passed
fails EXPECTATION run_recorded_test "{\"test\":$(<cases/wrong.json)}"

edit '{"op":"define","n":1,"to":3,"say":"Rename to {name}","name":"rename-to","params":{"name":"Fjord Supplies"}}' "do"
has uitest/steps/rename-to.json '${name}'
call vocabulary '{"op":"list"}'
says rename-to
call vocabulary '{"op":"describe","step":"put-in-cart"}'

edit '{"op":"load","name":"rename"}' "menu type answer"
call recording '{"op":"redo","from":3}'
call answer '{"button":"Cancel"}' '.n == 3'
edit "{\"op\":\"load\",\"test\":$(<cases/wrong.json)}" "hover select"
fails EXPECTATION recording '{"op":"replay"}'
edit "{\"op\":\"load\",\"path\":\"$PWD/cases/renamed.json\"}" "click click"
call recording '{"op":"repair","timeout":1000}'
call recording '{"op":"repair","timeout":1000,"apply":true}'
call recording '{"op":"replay"}' .passed
call recording '{"op":"start","resume":true}'
call click '{"target":{"name":"Check out"}}' '.n == 3'

# A step that uses the number of a new order is linked to where that appeared.
call batch '{"steps":[{"action":"select","target":{"role":"combo"},"item":"Fjord Trading"},
    {"action":"answer","button":"Next"},{"action":"answer","button":"Next"},{"action":"answer","button":"Place order"},
    {"action":"select","target":{"role":"tab","name":"Orders"}}]}'
call click '{"target":{"role":"table","name":"Orders","row":{"Order":"A-1009"}}}'
call recording '{"op":"list"}'
edit "{\"op\":\"unlink\",\"n\":$(got 'first(.steps[] | select(.action == "remember")).n')}" \
    "click click click select answer answer answer select click"
call session '{"op":"reset"}'
call recording "{\"op\":\"load\",\"recording\":$id}"
actions_are "click click click select answer answer answer select click"
stop

exits 0 reprise log
exits 0 reprise log list --json
note log/list
holds "any(.recording == $id)"
exits 0 reprise log show "$id"
exits 0 reprise log show "$id" --at "$recorded" --json
note log/show
says "Fjord Supplies"
exits 0 reprise export earlier --recording "$id" --at "$recorded" --description "As it was." --tests-dir other
has other/earlier.json "As it was."
exits 0 reprise test other/earlier.json
exits 0 reprise export newest --cpp
has uitest/newest.cpp UI_TEST
exits 0 reprise export named.cpp
has uitest/named.cpp UI_TEST
exits 0 reprise log prune --older-than 1
exits 0 reprise log list --all --json
holds 'any(.state == "run")'
exits 0 reprise log prune --runs
exits 0 reprise log list --all --json
holds "all(.state != \"run\") and any(.recording == $id)"
exits 0 reprise log prune "$id"
exits 1 reprise log show "$id"
all_fields_are_there
