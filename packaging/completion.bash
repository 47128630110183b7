# shellcheck shell=bash
# Completes lltok's commands and flags from its own help. Anything else is a file's name.
_lltok() {
    local program=$1 word=$2 flag=$3 command=${COMP_WORDS[1]} words=
    if [ "$word" = = ]; then
        word=
    elif [ "$flag" = = ]; then
        flag=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    case $COMP_CWORD,$flag,$word in
    1,*) words="--help --version $("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')" ;;
    *,--kernel,*) words=$("$program" --version | sed -n 's/^kernels://p') ;;
    *,--format,*) words=$("$program" "$command" --help 2>/dev/null | sed -n 's/.*=FORMAT//p' | tr -d , | sed 's/(default)//') ;;
    *,--names,*) words="lltok llvm llir" ;;
    *,--kind,*) words="function variable alias ifunc type comdat" ;;
    *,--mode,*) words="full kinds" ;;
    *,--unit,*) words="module function" ;;
    *,*,-*) words=$("$program" "$command" --help 2>/dev/null | sed -n 's/^  .\{4\}\(--[a-z-]*\).*/\1/p') ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _lltok lltok
