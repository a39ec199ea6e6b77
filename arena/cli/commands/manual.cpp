// The manual page and the shell completion, made from the commands' own descriptions.

#include <algorithm>

#include <fmt/format.h>

#include "arena/cli/commands/all_commands.hpp"
#include "arena/cli/console.hpp"
#include "arena/common/build.hpp"

namespace congkak::arena {
namespace {

std::string as_roff(std::string_view text) {
  std::string roff = "\\&";  // so that roff takes no line for a command
  for (const char letter : text) {
    if (letter == '-') roff += '\\';
    roff += letter == '\\' ? "\\e" : letter == '\n' ? "\n.br\n\\&" : std::string(1, letter);
  }
  return roff + '\n';
}

std::string manual_section(const Command& command) {
  std::string usage = "congkak " + command.name;
  std::string list;
  for (const Parameter& parameter : command.parameters) {
    if (!parameter.name.starts_with('-')) {
      usage += parameter.optional ? " [" + parameter.name + "]" : " " + parameter.name;
      if (parameter.repeated) usage += "...";
    }
    list += ".TP\n.B " + as_roff(parameter.name + " " + parameter.value) + as_roff(parameter.help);
  }
  const std::string footer = command.footer.empty() ? "" : ".PP\n" + as_roff(command.footer);
  return ".SS " + as_roff(usage) + as_roff(command.summary + ".") + list + footer;
}

int run_manual(const Arguments& /*arguments*/) {
  auto commands = all_commands();
  std::ranges::stable_sort(commands, {}, &Command::topic);
  print(fmt::format(R"(.TH CONGKAK 1 "" "congkak {}"
.SH NAME
congkak \- the arena for Congkak bots
.SH SYNOPSIS
.B congkak
.I COMMAND
.RI [ OPTIONS ]
.SH DESCRIPTION
Starts bots in a sandbox, referees their games of Congkak, runs tournaments from YAML files, and
keeps the games and Elo ratings in SQLite. The full manual is in share/doc/congkak, and sample
configs are in share/congkak/configs, under the prefix of the installation.
.SH COMMANDS
)",
                    build_version()));
  for (const Command& command : commands) print(manual_section(command));
  print(R"(.SH ENVIRONMENT
.TP
.B CONGKAK_DB
The database, where neither \-\-db nor a config names one. The default is results/arena.db.
.TP
.B NO_COLOR
Turns colour off.
.SH EXIT STATUS
0 when done, whatever faults the bots made; 1 if a check failed or the work could not be done;
2 for bad arguments or input; 130 when interrupted.
)");
  return 0;
}

int run_completion(const Arguments& /*arguments*/) {
  std::string names;
  std::string cases;
  for (const Command& command : all_commands()) {
    names += command.name + " ";
    cases += "    " + command.name + ") words='--help";
    for (const Parameter& parameter : command.parameters) {
      if (parameter.name.starts_with('-')) cases += " " + parameter.name;
    }
    cases += "' ;;\n";
  }
  print(fmt::format(R"sh(# shellcheck shell=bash
_congkak() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} words=''
  case ${{COMP_WORDS[1]}} in
{}  esac
  [[ $word == -* ]] || words=''
  [[ ${{COMP_WORDS[COMP_CWORD - 1]}} != --format ]] || words='table csv json'
  ((COMP_CWORD > 1)) || words='{}--help --version'
  # shellcheck disable=SC2207
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}}
complete -o default -F _congkak congkak
)sh",
                    cases, names));
  return 0;
}

}  // namespace

Command manual_command() {
  return {.name = "manual",
          .topic = Topic::setup,
          .summary = "Print the manual page",
          .footer = "Example: congkak manual | man -l -",
          .run = run_manual};
}

Command completion_command() {
  return {.name = "completion",
          .topic = Topic::setup,
          .summary = "Print the completion for bash",
          .footer =
              "Example: source <(congkak completion)\nIn zsh, run `autoload -U bashcompinit && "
              "bashcompinit` first.",
          .run = run_completion};
}

}  // namespace congkak::arena
