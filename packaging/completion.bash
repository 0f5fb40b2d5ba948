# shellcheck shell=bash
# Completion for reprise. It asks the program for its commands, tools and options, so it cannot go out of date.
# In zsh: autoload -U bashcompinit && bashcompinit && source THIS_FILE
_reprise() {
    local program=${COMP_WORDS[0]} word=${COMP_WORDS[COMP_CWORD]} command='' choices='' at
    for ((at = 1; at < COMP_CWORD; ++at)); do
        case ${COMP_WORDS[at]} in
        --) return ;;
        --port | --lease | --out) ((++at)) ;;
        -*) ;;
        *) command=${command:-${COMP_WORDS[at]}} ;;
        esac
    done
    local before=${COMP_WORDS[COMP_CWORD - 1]} help
    help=$("$program" "${command:-snapshot}" --help 2>/dev/null)
    if [[ $before == --* && $help =~ \ $before\ ([a-z-]+\|[a-z|-]+) ]]; then
        choices=${BASH_REMATCH[1]//|/ }
    elif [[ $word == -* ]]; then
        choices=$(grep -oE '^ +(-h, )?--[a-z-]+' <<<"$help" | grep -oE -- '--.*')
        [[ $command ]] || choices+=' --version'
    elif [[ $at -gt $COMP_CWORD ]]; then
        return
    elif [[ ! $command || $command == tools ]]; then
        choices=$("$program" tools | cut -d' ' -f1)
        [[ $command ]] || choices+=" $("$program" --help | sed -n 's/^  reprise \([a-z][a-z-]*\).*/\1/p')"
    elif [[ $before == "$command" ]]; then
        choices=$(grep -m1 "^  reprise $command " <<<"$help" | grep -oE '[[(|] ?[a-z]+' | grep -oE '[a-z]+' | grep -vx "$command")
        [[ $command != lease ]] || choices+=' run'
    fi
    # shellcheck disable=SC2207 # No choice has a space in it, and zsh has no mapfile.
    COMPREPLY=($(compgen -W "$choices" -- "$word"))
}
complete -o default -F _reprise reprise
