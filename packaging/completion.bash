# shellcheck shell=bash
# Bash completion for gridfuzz. Commands, simulations and options come from its own --help.

_gridfuzz_section() {
    "$1" --help 2>/dev/null | sed -n "/^$2:/,/^\$/s/^  \([a-z_]\+\) .*/\1/p"
}

_gridfuzz() {
    local program=$1 word=$2 previous=$3 command=${COMP_WORDS[1]} choices=
    if ((COMP_CWORD == 1)); then
        choices="$(_gridfuzz_section "$program" Commands) --help --version"
    elif [[ $previous == --engine ]]; then
        choices="libfuzzer afl"
    elif [[ $previous == --impl ]]; then
        choices="reference portable avx2 avx512 avx512-emulated neon"
    elif [[ $word == -* ]]; then
        choices=$("$program" "$command" --help 2>/dev/null | sed -n 's/^  \(--[a-z-]\+\).*/\1/p')
    elif [[ $command == corpus ]] && ((COMP_CWORD == 2)); then
        choices="add merge minimize"
    elif ((COMP_CWORD == 2)) && "$program" "$command" --help 2>/dev/null | grep -q '^Usage.*SIM'; then
        choices=$(_gridfuzz_section "$program" Simulations)
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

# Where nothing matches, the shell completes file names.
complete -o default -F _gridfuzz gridfuzz
