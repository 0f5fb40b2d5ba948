# shellcheck shell=bash
# Runs the C++ test that is its third argument.
# shellcheck source=helpers.bash
source "$(dirname "$0")/helpers.bash" || exit

desk
first=$REPRISE_PORT
desk
second=$REPRISE_PORT
use_a_display
host launch --fresh --mode background -- order-desk
stop
REPRISE_AGENTS=localhost:$first,localhost:$second GONE_AGENT=localhost:$REPRISE_PORT "$3"
