# shellcheck shell=bash
# Runs the C++ test that is its third argument.
# shellcheck source=helpers.bash
source "${0%/*}/helpers.bash"

desk
first=$REPRISE_PORT
desk
REPRISE_AGENTS=localhost:$first,localhost:$REPRISE_PORT REPRISE_WAIT_MS=20000 "$3"
