# shellcheck shell=bash
# Version 1 test files, domain steps and pictures keep their verdicts.
# shellcheck source=helpers.bash
source "$(dirname "$0")/helpers.bash" || exit

exits 0 reprise test --jobs 2 --json
holds '.passed == 32 and .failed == 0'
exits 0 reprise test cases/passing.json cases/as-saved.json
exits 0 reprise test cases/board.json --plugin "$BOARD_PLUGIN"
exits 0 reprise test cases/every-step.json --update-pictures
exits 0 reprise test cases/every-field.json --list
says every-field
exits 4 reprise test cases/wrong.json
