# shellcheck shell=bash
# The commands that start an app or need none, their flags, and the exit codes.
# shellcheck source=helpers.bash
source "$(dirname "$0")/helpers.bash" || exit

exits 0 reprise --version
says "reprise "
for help in --help -h help; do
    exits 0 reprise $help
    says "reprise test"
done
for command in record launch test trace repair shrink merge mcp tools log export lease resources schema doctor; do
    exits 0 reprise $command --help
    says "reprise $command"
    exits 0 reprise $command -h
    exits 2 reprise $command --no-such-flag
done
exits 2 reprise
exits 2 reprise no-such-command
exits 0 reprise schema
holds '."$schema" != null'
exits 0 reprise tools --port 1
says run_recorded_test
exits 0 reprise tools click
says modifiers
exits 0 reprise doctor
exits 0 reprise doctor --start-timeout 60 -- order-desk
exits 3 reprise doctor -- ./no-such-app
exits 3 reprise launch --port 0 -- ./no-such-app

host launch --bind 127.0.0.1 --allow-other-users --fresh --files data --env GREETING=hello --env OTHER=two \
    --plugin "$BOARD_PLUGIN" --plugin order-desk-plugin.so --tests-dir elsewhere --palette off --mode background \
    --start-timeout 60 -- order-desk
call session '{}' '.fresh and .palette == false and (.testsDir | endswith("/elsewhere")) and (.plugins | length) == 2'
call plugin_call '{"plugin":"board","method":"variable","args":{"name":"GREETING"}}' '.result == "hello"'
call select '{"target":{"role":"tab","name":"Orders"}}'
call expect '{"file":"given.txt","contains":"given"}'
call export_recorded_test '{"name":"made"}'
exits 0 cat elsewhere/made.json
holds '.app.env == {"GREETING": "hello", "OTHER": "two"} and .app.files != null'
exits 0 reprise test elsewhere/made.json

# A tool as a command.
port=$REPRISE_PORT
unset REPRISE_PORT
exits 0 reprise --port "$port" read - <<<'{"target":{"id":"status"}}'
holds '.text == "Ready"'
exits 0 reprise --port "$port" --out all.png screenshot
has all.png PNG
exits 1 reprise --port "$port" click '{"tagret":{}}'
says BAD_INPUT
exits 2 reprise --port "$port" click '{'
exits 4 reprise --port "$port" click '{"target":{"name":"None"},"timeout":0}'
stop
exits 3 reprise --port "$port" snapshot

# Without --fresh, the host ends as its app does.
host launch --bind localhost --mode normal --plugin "$BOARD_PLUGIN" -- order-desk
call session '{}' '.fresh == false'
call close '{"target":{"role":"window"}}' '.passed and .exited'
ends 0
host launch --plugin "$BOARD_PLUGIN" -- order-desk
fails APP_CRASHED do_action '{"action":{"action":"do","step":"exit","params":{"code":7}}}'
ends 7

# A project's defaults.
cat >reprise.json <<'JSON'
{
  "version": 1,
  "app": {"command": ["order-desk"], "plugins": ["order-desk-plugin.so"]},
  "testsDir": "own", "outDir": "own-out", "junit": "own.xml",
  "jobs": 2, "retries": 0, "failOnFlaky": true, "timeout": 120000, "stepTimeout": 10000, "trace": "on"
}
JSON
host launch --fresh
call do_action '{"action":{"action":"do","step":"add-to-cart","params":{"qty":1,"product":"Stapler"}}}'
call expect '{"target":{"name":"Total"},"text":"8.82"}'
call export_recorded_test '{"name":"one"}'
exits 0 reprise test
has own.xml "<testcase"
has own-out/results.json own/one.json

(
    unset REPRISE_STATE_DIR
    XDG_STATE_HOME=$work/xdg exits 0 reprise test
)
has "$work/xdg/reprise/log.sqlite" SQLite
all_fields_are_there
