# shellcheck shell=bash
# `test`, `trace`, `merge`, `repair` and `shrink`, with all their flags and their reports.
# shellcheck source=helpers.bash
source "$(dirname "$0")/helpers.bash" || exit

two=(cases/passing.json cases/wrong.json)

# reports CODE FILTER ARGUMENT... runs tests, and looks at their report.
reports() {
    exits "$1" reprise test --json "${@:3}"
    holds "$2"
}

reports 4 '.passed == 1 and .failed == 1' "${two[@]}" --jobs 2 --junit report.xml --out-dir out --trace on
note test
holds '.tests[1] | .status == "failed" and .result.reason == "EXPECTATION"'
holds '.tests[0].result.trace != null'
has report.xml "<failure"
has out/index.html wrong
exits 0 cat out/results.json
note results.json
reports 4 '[.tests[].name] == ["wrong"]' "${two[@]}" --last-failed --out-dir out --trace off
holds '.tests[0].result.trace == null'
reports 0 '.passed == 2' "${two[@]}" --name pass --repeat 2 --trace on-failure
reports 0 '.passed == 1' "${two[@]}" --tag good --tag other --step-timeout 20000 --start-timeout 60 --timeout 60
reports 0 '.passed == 1' "${two[@]}" --skip-tag bad --screen offscreen -- order-desk
reports 4 '.failed == 1 and .skipped == 1' cases/wrong.json uitest/rename-customer.json --fail-fast
echo '{"version":1,"steps":[{"action":"do","step":"on-platform","params":{"name":"xcb"}}]}' >on-x11.json
reports 0 '.passed == 1' on-x11.json --plugin "$BOARD_PLUGIN" --screen xvfb -- order-desk
reports 0 '.passed == 1' on-x11.json --plugin "$BOARD_PLUGIN" --headed -- order-desk
reports 4 '.failed == 1' on-x11.json --plugin "$BOARD_PLUGIN" --screen offscreen -- order-desk
exits 0 reprise test --list
says place-order
exits 2 reprise test --name none
echo '{"version":1,"stpes":[]}' >faulty.json
exits 2 reprise test faulty.json
exits 3 reprise test cases/passing.json -- ./no-such-app

mkdir empty
cp cases/board.json empty
reports 4 '.failed == 1' empty/board.json --plugin "$BOARD_PLUGIN" --tests-dir empty --step-timeout 500
reports 0 '.passed == 1' empty/board.json --plugin "$BOARD_PLUGIN" --tests-dir empty --update-pictures
has empty/pictures/board.png PNG

jq -n --arg marker "$work/marker" '{version: 1, steps: [{action: "do", step: "fail-once", params: {$marker}}]}' >flaky.json
flaky=(flaky.json --retries 1 --plugin "$BOARD_PLUGIN" --out-dir flaky)
reports 0 '.flaky == 1 and .tests[0].status == "flaky"' "${flaky[@]}" -- order-desk
note test/flaky
rmdir "$work/marker"
reports 4 '.flaky == 1' "${flaky[@]}" --fail-on-flaky -- order-desk
exits 0 reprise merge flaky --out-dir merged
exits 4 reprise merge flaky --out-dir merged --fail-on-flaky

reports 0 '.shard == 1 and .shards == 2' "${two[@]}" --shard 1/2 --out-dir shards/1
note test/shard
reports 4 '.failed == 1 and .passed == 0' "${two[@]}" --shard 2/2 --out-dir shards/2
exits 4 reprise merge shards/1 shards/2 --out-dir merged --junit merged.xml
has merged.xml "<failure"
exits 0 cat merged/results.json
holds '.passed == 1 and .failed == 1'
note merge

exits 0 reprise test cases/passing.json
exits 0 reprise trace --failed --out failed.html
has failed.html Customers
has failed.html wrong
exits 0 reprise trace passing --out named.html
has named.html passing
exits 0 reprise log list --all --json
exits 0 reprise trace "$(got '.[0].recording')"
exits 0 reprise trace

desk
reports 0 '.passed == 1' uitest/cart/add-one.json --port "$REPRISE_PORT"
call read '{"target":{"role":"table","name":"Cart"}}' '.rows == 1'

shared=(--plugin "$BOARD_PLUGIN" --step-timeout 1000 --start-timeout 60 --tests-dir uitest --out-dir out)
exits 4 reprise test cases/renamed.json cases/passing.json "${shared[@]}"
exits 0 reprise repair cases --jobs 2 --name renamed --tag old --skip-tag bad --last-failed --headed "${shared[@]}"
says "Add to cart"
has cases/renamed.json "Add to basket"
exits 0 reprise repair cases/renamed.json --apply --screen offscreen "${shared[@]}" -- order-desk
exits 0 reprise test cases/renamed.json
exits 4 reprise repair cases/wrong.json
exits 0 reprise repair "${two[@]}" --tag good
exits 0 reprise repair "${two[@]}" --skip-tag bad

exits 0 reprise shrink cases/wrong.json --out short.json --screen offscreen "${shared[@]}" -- order-desk
exits 0 cat short.json
lacks hover
exits 4 reprise test short.json
exits 0 reprise shrink cases/wrong.json --headed
has cases/wrong.min.json Customers
exits 1 reprise shrink cases/passing.json
all_fields_are_there
