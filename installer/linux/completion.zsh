#compdef redial
# The words come from the program's own help.
if (( CURRENT == 2 )) && [[ $PREFIX == -* ]]; then
    compadd -- --help --version
elif (( CURRENT == 2 )); then
    local -a choices=(${(f)"$(${~words[1]} --help | sed -n 's/^  \([a-z][a-z]*\) .*  \(.*\)/\1:\2/p')"})
    _describe command choices
elif [[ $PREFIX == -* ]]; then
    compadd -- ${(f)"$(${~words[1]} $words[2] --help 2>/dev/null | sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p')"}
elif [[ $words[CURRENT-1] == --to ]]; then
    compadd curl python javascript csharp k6
elif [[ $words[CURRENT-1] == --retry ]]; then
    compadd none fixed scheduled linear exponential
else
    _files
fi
