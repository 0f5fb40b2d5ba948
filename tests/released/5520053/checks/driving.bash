# shellcheck shell=bash
# Every tool that reads or drives an app, with each of its arguments and each reason to fail.
# shellcheck source=helpers.bash
source "$(dirname "$0")/helpers.bash" || exit

desk
call session '{"op":"lease","owner":"guard"}'
token=$(got .token)

# leased TOOL JSON [FILTER] adds the argument that all tools take, and `step` those that all steps take.
leased() {
    call "$1" "$(jq -c --arg _lease "$token" '. + {$_lease}' <<<"$2")" "${@:3}"
}
step() {
    leased "$1" "$(jq -c '. + {timeout: 20000, say: "A step"}' <<<"$2")" '.passed and '"${3:-true}"
}
# shows TARGET FIELDS
shows() {
    step expect "{\"target\":$1,$2}"
}
products='{"role":"table","name":"Products"}'
orders='{"role":"table","name":"Orders"}'

exits 0 reprise snapshot "{\"window\":\"main\",\"depth\":9,\"timeout\":9000,\"_lease\":\"$token\"}"
says 'label "Ready" #status'
exits 0 reprise snapshot "{\"target\":$products,\"fromRow\":3,\"maxRows\":1}"
says "Hole punch"
lacks "Copy paper"
exits 0 reprise snapshot '{"offset":2,"maxBytes":500}'
lacks "#status"
exits 0 reprise snapshot '{"find":"Add to cart"}'
lacks Remove
[[ $(grep -F 'button "Add to cart"' "$out") =~ \[([^]]+)\]$ ]] || fail "the line has no ref"
leased read "{\"target\":{\"ref\":\"${BASH_REMATCH[1]}\"},\"timeout\":9000}" '.name == "Add to cart"'
leased read "{\"target\":$products,\"fromRow\":2,\"maxRows\":1}" \
    '.rows == 9 and (.cells | length == 1 and (.[0] | index("Stapler XL")) != null)'
leased read '{"target":{"role":"table","name":"Products","row":1}}'
leased read '{"target":{"role":"tabs"}}' '.text == "Shop" and .values == ["Shop", "Orders", "Customers"]'
leased read '{"target":{"role":"button","name":"All products","match":"exact"}}' '.tooltip != null'
leased read '{"target":{"role":"menubar"}}' '.role == "menubar"'
leased read '{"target":{"id":"status"}}' '.id == "status"'
leased read '{"window":"main"}' '.name == "Order Desk"'
leased screenshot "{\"target\":$products,\"path\":\"$PWD/table.png\",\"timeout\":9000}"
has table.png PNG
leased screenshot "{\"window\":\"main\",\"path\":\"$PWD/main.png\"}"

step expand '{"target":{"role":"tree","item":"Office"},"expanded":true}'
shows '{"role":"tree","item":["Office"]}' '"state":["expanded","!disabled"]'
step scroll "{\"target\":$products,\"to\":\"bottom\"}"
step wheel "{\"target\":$products,\"notches\":-1,\"sideways\":false,\"modifiers\":[\"Ctrl\"]}"
step drag '{"target":{"name":"Products","row":1},"to":{"name":"Products","row":3},"side":"after","button":"left","modifiers":[]}'
step drag '{"target":{"name":"Products","row":5},"by":[30,0]}' .recorded.fragile
step click '{"target":{"name":"Products","row":{"Product":"Stapler"},"column":"Price"},"count":1,"button":"left","modifiers":[]}'
step type '{"target":{"role":"spin","nth":1},"text":"2"}'
shows '{"role":"spin"}' '"state":["focused","!readonly"]'
step hover '{"target":{"role":"button","name":"Remove","scope":["section:Cart"]},"modifiers":["Shift"]}'
step click '{"target":{"role":"button","name":"Add to","match":"contains","window":"main","point":[5,5]}}'
shows '{"name":"Total"}' '"text":"17.64","contains":"17","matches":"^17","shown":true'
step click '{"target":{"name":"Check out"}}' '.pending != null'
shows '{"role":"dialog"}' '"state":["modal"]'
step select '{"target":{"role":"combo"},"item":"Fjord Trading"}'
step check '{"target":{"role":"checkbox"},"checked":true}'
shows '{"role":"checkbox"}' '"state":["checked","!mixed"]'
leased batch '{"steps":[{"action":"answer","button":"Next"},{"action":"answer","button":"Next"}]}'
step answer '{"button":"Place order"}'
step remember '{"target":{"id":"status"},"name":"order","matches":"order (A-\\d+)","recorded":"A-1009"}' '.value == "A-1009"'

leased do_action '{"action":{"action":"select","target":{"role":"tab","name":"Orders"},"checks":[{"target":{"role":"tabs"}}]}}'
step resize '{"target":{"role":"window"},"width":1000,"height":700}'
shows '{"role":"table","name":"Orders","column":"Order"}' '"sorted":"ascending"'
shows "$orders" '"rows":9'
step context_menu '{"target":{"role":"table","name":"Orders","row":{"Order":"${order}"}},"path":["Mark as","Paid"]}'
shows '{"role":"table","name":"Orders","row":{"Order":"A-1009"},"column":"Status"}' '"text":"Paid"'
step context_menu '{"target":{"role":"table","name":"Orders","row":{"Order":"A-1009"}},"path":["Delete"]}' \
    '.pending.buttons == ["Delete", "Keep"]'
step answer '{"button":"Keep"}'
step menu '{"path":["Save receipt"],"target":{"role":"menu","name":"File"}}'
leased read_file_chooser '{}'
step choose_file '{"approve":false}'
step press '{"keys":"Ctrl+S","window":"main"}'
step choose_file '{"path":"${run.dir}/receipt.txt"}'
step expect '{"file":"receipt.txt","contains":"A-1009"}'

step set_clipboard '{"text":"Zoë"}'
leased read_clipboard '{}' '.text == "Zoë"'
step menu '{"path":["Customers","New customer"]}'
step drop '{"target":{"role":"text","window":"dialog"},"path":"${run.dir}/receipt.txt"}'
step press '{"keys":"Ctrl+A Ctrl+V","target":{"role":"text","window":"dialog:New*"}}'
shows '{"role":"text","window":"dialog"}' '"text":"Zoë"'
fails NOT_ACTIONABLE click "{\"target\":{\"role\":\"tab\",\"name\":\"Shop\"},\"timeout\":0,\"_lease\":\"$token\"}"
step answer '{"button":"escape"}'
step menu '{"path":["Account","Log in"]}'
step type '{"target":{"role":"text","name":"User"},"text":"clerk"}'
step type '{"target":{"role":"password"},"secret":"clerk","commit":true}'
shows '{"name":"User"}' '"text":"Logged in as clerk"'
leased session '{"op":"login","alias":"boss"}'
shows '{"name":"User"}' '"contains":"manager"'
step close '{"target":{"role":"dock"}}'
shows '{"role":"tabs"}' '"values":["Shop","Orders","Customers"]'

leased do_action '{"action":{"action":"do","step":"show-board"}}'
board='{"role":"window","name":"Board"}'
shows "$board" '"picture":"new","update":true'
has uitest/pictures/new.png PNG
step click '{"target":{"id":"start"}}'
shows "$board" '"picture":"new","tolerance":0.1,"mask":[{"id":"start"},[0,0,4,4]]'
leased session '{"op":"verify"}' .passed
leased session '{"op":"info"}' '.values.order == "A-1009" and .lease.owner == "guard"'
call session "{\"op\":\"release\",\"token\":\"$token\"}"

fails EXPECTATION expect "{\"target\":$board,\"picture\":\"new\",\"timeout\":0}"
fails EXPECTATION expect '{"target":{"id":"start"},"text":"2","timeout":0}'
holds '.expected == "2" and .actual == "1"'
fails NOT_FOUND click '{"target":{"name":"Stars"},"timeout":0}'
fails AMBIGUOUS click '{"target":{"role":"tab"},"timeout":0}'
fails NOT_FOUND batch '{"steps":[{"action":"click","target":{"id":"start"}},{"action":"click","target":{"name":"None"},"timeout":0}]}'
fails APP_CRASHED do_action '{"action":{"action":"do","step":"crash"}}'
exits 3 reprise read '{"window":"main"}'
note read/gone
holds '.appGone and .signal == "SIGSEGV"'
call session '{"op":"reset"}'
fails APP_CRASHED do_action '{"action":{"action":"do","step":"exit","params":{"code":3}}}'
holds '.exitCode == 3'
desk
fails APP_UNRESPONSIVE do_action '{"action":{"action":"do","step":"hang","timeout":100}}'
all_fields_are_there
