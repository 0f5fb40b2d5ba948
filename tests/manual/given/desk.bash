# shellcheck shell=bash
# Brings Order Desk into the states that examples speak of.

pick_stapler() {
    step '{"action":"click","target":{"role":"table","name":"Products","row":{"Product":"Stapler"}}}'
}

press() {
    step "{\"action\":\"click\",\"target\":{\"role\":\"button\",\"name\":\"$1\"}}"
}

# The same by the tool `click`, whose reply is the result of that one step.
click_button() {
    tool click "{\"target\":{\"role\":\"button\",\"name\":\"$1\"}}"
}

add_stapler() {
    pick_stapler
    press 'Add to cart'
}

add_two_staplers() {
    pick_stapler
    step '{"action":"type","target":{"role":"spin","name":"Quantity"},"text":"2"}'
    press 'Add to cart'
}

total_is() {
    tool expect "{\"target\":{\"name\":\"Total\"},\"text\":\"$1\"}"
}

review_order() {
    add_stapler
    press 'Check out'
    step '{"action":"answer","button":"Next"}' '{"action":"answer","button":"Next"}'
}

place_order() {
    review_order
    step '{"action":"answer","button":"Place order"}'
}

desk() {
    host order-desk
}

orders_tab() {
    desk
    step '{"action":"select","target":{"role":"tab","name":"Orders"}}'
}

pick_order() {
    orders_tab
    step "{\"action\":\"click\",\"target\":{\"role\":\"table\",\"name\":\"Orders\",\"row\":{\"Order\":\"$1\"}}}"
}

save_receipt() {
    pick_order A-1002
    step '{"action":"menu","path":["File","Save receipt"]}' '{"action":"choose_file","path":"receipt.txt"}'
}

# Stores the picture that a check names, and then makes the check.
store_and_check() {
    tool expect "$(jq '.update = true' <<<"$1")"
    tool expect "$1"
}

twice() {
    tool "$@"
    tool "$@"
}

# Asks the question, which nobody is there to answer, and looks for it in the reply.
ask_nobody() {
    tool inspect "$(jq '.timeout = 1' <<<"$1")"
}

log_in_as_boss() {
    serve reprise launch --fresh --plugin "$MANUAL_BUILD/lib/reprise/order-desk-plugin.so" -- order-desk
    step '{"action":"login","alias":"boss","checks":[{"target":{"name":"User"},"text":"Logged in as manager"}]}'
}

put_in_cart() {
    step '{"action":"do","step":"put-in-cart","params":{"qty":2,"product":"Stapler"}}'
    total_is 17.64
}
