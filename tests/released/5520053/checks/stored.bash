# shellcheck shell=bash
# The log, the lease store and the results in stored/ were written by the release. They open whole, and work on.
# shellcheck source=helpers.bash
source "$(dirname "$0")/helpers.bash" || exit

cp -r "$release/stored/state" "$REPRISE_STATE_DIR"
cp -r "$release/stored/results" .
export TZ=UTC

# stored/shown/ has what the release made of each recording, less its sentences. Each value must still be there.
for id in 1 2 3 4 5; do
    exits 0 reprise log show $id --json
    lost=$(jq -c --slurpfile old "$release/stored/shown/$id.json" \
        '. as $now | $old[0] | tostream | select(length == 2) | select(.[1] != (.[0] as $path | $now | getpath($path)))' "$out")
    [ -z "$lost" ] || fail "recording $id has lost $lost"
done
exits 0 reprise log list --json
holds '[.[] | [.recording, .state]] == [[3, "unfinished"], [1, "exported"]]'
exits 0 reprise log show 1 --at 9 --json
holds '[.steps[].action] == ["hover", "click", "click", "menu", "type", "answer"]'
exits 0 reprise log leases
says "nightly"
exits 0 reprise trace 5 --out old-run.html
has old-run.html Customers

# One recording was edited by an agent. The other was shown by a person, and its host was killed.
exits 0 reprise export edited --recording 1 --tests-dir uitest
exits 0 reprise export shown --recording 3 --tests-dir uitest
exits 0 reprise test uitest/edited.json uitest/shown.json --json -- order-desk
holds '.passed == 2'

# Ann's lease ends in the year 2100.
exits 0 reprise resources --json
holds '.resources[] | select(.name == "build")
    | .about == "Before a full build" and .capacity == 1 and [.line[].owner] == ["bo"]
      and [.holders[] | .owner, .expiresAt] == ["ann", "2100-01-01T00:30:00+00:00"]'
desk
call resource '{"op":"release","name":"build","owner":"ann"}'
call resource '{"op":"status","name":"build","owner":"bo"}' .granted
call recording '{"op":"load","recording":3}'
call recording '{"op":"replay"}' .passed

exits 4 reprise merge results/1 results/2 --out-dir merged
exits 0 cat merged/results.json
holds '.passed == 1 and .failed == 1 and (.tests[] | select(.name == "wrong") | .result.actual == "Orders")'
exits 4 reprise test cases/passing.json cases/wrong.json --last-failed --out-dir results/2 --json
holds '[.tests[].name] == ["wrong"]'
