# Completion for jitlens. Commands, options and their choices come from --help, so they are never out of date.
_jitlens() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} commands command=() words='' index
  for ((index = 2; index < COMP_CWORD; index++)); do
    if [[ ${COMP_WORDS[index]} == -- ]]; then
      # What follows is the recorded program's own command line.
      if declare -F _command_offset > /dev/null; then _command_offset $((index + 1)); fi
      return
    fi
  done

  commands=$("$1" --help | sed -n '/^Subcommands:/,$s/^  \([a-z]\+\).*/\1/p')
  if ((COMP_CWORD > 1)) && grep -qxF -e "${COMP_WORDS[1]}" <<< "$commands"; then command=("${COMP_WORDS[1]}"); fi
  if [[ $previous =~ ^--[a-z-]+$ ]]; then
    words=$("$1" "${command[@]}" --help | sed -n "s/^  $previous [^ ]*{\([^}]*\)}.*/\1/p" | tr , ' ')
  fi
  if [[ -n $words ]]; then
    :
  elif [[ $current == -* ]]; then
    words=$("$1" "${command[@]}" --help | sed -n 's/^  \(-.,\)\?\(--[a-z-]\+\).*/\2/p')
  elif ((COMP_CWORD == 1)); then
    words=$commands
    compopt -o plusdirs 2> /dev/null
  elif ((COMP_CWORD == 2)) && [[ $previous == list ]]; then
    words=$("$1" list --help | sed -n 's/^  LIST REQUIRED//; T; s/,\| or / /gp')
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _jitlens jitlens
