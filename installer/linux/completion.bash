# The words come from the program's own help.
_redial() {
    local word=${COMP_WORDS[COMP_CWORD]} choices
    if ((COMP_CWORD == 1)); then
        choices=$("$1" --help | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p')
    elif [[ $word == -* ]]; then
        choices=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p')
    elif [[ ${COMP_WORDS[COMP_CWORD - 1]} == --to ]]; then
        choices='curl python javascript csharp k6'
    elif [[ ${COMP_WORDS[COMP_CWORD - 1]} == --retry ]]; then
        choices='none fixed scheduled linear exponential'
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _redial redial
