#include "arena/config/machines.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/files.hpp"
#include "arena/common/words.hpp"
#include "arena/config/top_section.hpp"
#include "arena/config/yaml/tree.hpp"

namespace congkak::arena {
namespace {

constexpr std::int64_t kMostWorkers = 2000;

std::vector<std::string> read_words(const Setting& setting, const char* wanted) {
  if (!setting.is_list()) return setting.parsed(wanted, split_command);
  std::vector<std::string> words;
  for (const Setting& item : setting.items()) words.push_back(item.text(wanted));
  return words;
}

/// An absolute path stays as it is written, since its links may lead elsewhere on another machine.
/// ssh starts in the home folder there.
std::string read_path_on(const MachineSpec& machine, const Setting& setting) {
  std::string path = setting.text("a path");
  if (path.starts_with('/')) return path;
  if (machine.ssh.empty()) return setting.path();
  return path.starts_with("~/") ? "." + path.substr(1) : path;
}

void read_slurm(const Setting& setting, MachineSpec& machine) {
  const Section section(setting, {"tasks", "partition", "time", "args", "folder"},
                        {.misplaced = {{"cores", "it goes beside 'slurm:', not inside it"},
                                       {"ssh", "it goes beside 'slurm:', not inside it"}}});
  SlurmSpec& slurm = machine.slurm.emplace();
  if (const auto* tasks = section.find("tasks"))
    slurm.tasks = static_cast<int>(tasks->whole(1, kMostWorkers));
  if (const auto* partition = section.find("partition")) slurm.partition = partition->text();
  if (const auto* time = section.find("time")) slurm.time = time->text("a time such as 2:00:00");
  if (const auto* folder = section.find("folder")) machine.folder = read_path_on(machine, *folder);
  if (const auto* args = section.find("args")) slurm.args = read_words(*args, "options for srun");
}

/// A cluster's nodes usually see this congkak under the same path. A machine behind ssh has its
/// own.
std::vector<std::string> usual_command(const MachineSpec& machine) {
  return {machine.ssh.empty() ? (program_folder() / "congkak").string() : "congkak", "work"};
}

void read_start(const Setting& item, const Section& section, MachineSpec& machine) {
  if (const auto* ssh = section.find("ssh")) {
    machine.ssh = read_words(*ssh, "a host, after any options for ssh");
    if (machine.ssh.empty() || machine.ssh.back().starts_with('-'))
      ssh->reject("ssh must end with a host, as in lab-07 or -p 2222 me@lab-07");
  }
  if (const auto* slurm = section.find("slurm")) read_slurm(*slurm, machine);
  const auto* command = section.find("command");
  const auto* congkak = section.find("congkak");
  const auto* local = section.find("local");
  const bool starts_worker = command != nullptr || machine.slurm || !machine.ssh.empty();
  if (starts_worker == (local != nullptr && local->flag()))
    item.reject(
        "a machine is either 'local', or has 'slurm:', 'ssh:' or 'command:' to start its workers");
  if (congkak != nullptr && (command != nullptr || !starts_worker))
    congkak->reject(
        "'congkak' is the program that ssh or Slurm starts; it does not go with 'command' or "
        "'local'");
  if (!starts_worker) return;
  machine.command = command != nullptr ? read_words(*command, "a command that runs `congkak work`")
                                       : usual_command(machine);
  if (command != nullptr && machine.command.empty())
    command->reject_as_not("a command that runs `congkak work`");
  if (congkak != nullptr)
    machine.command.front() = congkak->text().find('/') == std::string::npos
                                  ? congkak->text()
                                  : read_path_on(machine, *congkak);
}

MachineSpec read_machine(const Setting& item) {
  MachineSpec machine;
  if (!item.is_map()) {
    const std::string word = item.text("'local' or a map");
    if (squeezed(word) != "local")
      item.reject(fmt::format("{} is not a machine; write 'local', or a map such as {{ssh: {}}}",
                              in_quotes(word),
                              word == "slurm" ? "HOST} or {slurm: {tasks: 8}" : "lab-07"));
    return machine;
  }
  Section::Options options;
  for (const char* key : {"tasks", "partition", "time", "args"})
    options.misplaced[key] = "it goes inside 'slurm:'";
  options.misplaced["host"] = "did you mean 'ssh'?";
  const Section section(
      item.labelled("a machine"),
      {"name", "local", "slurm", "ssh", "command", "congkak", "cores", "folder", "timeout_ms"},
      options);
  read_start(item, section, machine);
  if (!machine.is_local()) machine.dir = item.source().folder();
  if (const auto* name = section.find("name")) {
    machine.name = name->text();
    if (const auto problem = name_problem(machine.name))
      name->reject(in_quotes(machine.name) + ": " + *problem);
  }
  if (const auto* cores = section.find("cores"))
    machine.cores = static_cast<int>(cores->whole(1, kMostConcurrency));
  if (const auto* folder = section.find("folder")) machine.folder = read_path_on(machine, *folder);
  if (const auto* timeout = section.find("timeout_ms"))
    machine.timeout_ms = timeout->whole(1000, kMostMs);
  return machine;
}

std::vector<MachineSpec> read_machines(const Setting& setting) {
  std::vector<MachineSpec> machines;
  std::int64_t workers = 0;
  for (const Setting& item : setting.items()) {
    const MachineSpec machine = read_machine(item);
    if (machine.is_local() && std::ranges::any_of(machines, &MachineSpec::is_local))
      item.reject("'local' is listed twice; give it 'cores:' to play more games at once");
    workers += machine.slurm ? machine.slurm->tasks : 1;
    if (workers > kMostWorkers)
      item.reject(fmt::format("there can be at most {} workers; give each more 'cores:'",
                              with_commas(kMostWorkers)));
    machines.push_back(machine);
  }
  if (machines.empty())
    setting.reject("the list of machines is empty; for this machine alone, write [local]");
  return machines;
}

}  // namespace

void read_machine_keys(const Section& top, RunOptions& run, const Source& source) {
  if (const auto* machines = top.find("machines")) run.machines = read_machines(*machines);
  run.slurm = {.slurm = SlurmSpec{}, .command = usual_command({}), .dir = source.folder()};
  if (const auto* slurm = top.find("slurm")) read_slurm(*slurm, run.slurm);
}

std::vector<MachineSpec> load_machines(const std::string& path) {
  const Source source(path, read_file(path, kMostYamlBytes));
  const auto tree = parse_yaml(source);
  if (tree->kind == YamlNode::Kind::empty)
    source.reject(1, "the file is empty; it needs 'machines:' and a list");
  if (tree->kind == YamlNode::Kind::list)
    return read_machines(Setting(source, *tree, "machines", 1));
  return read_machines(top_section(source, *tree).require("machines"));
}

RunOptions machines_of_config(const std::string& path) {
  const Source source(path, read_file(path, kMostYamlBytes));
  const auto tree = parse_yaml(source);
  RunOptions run;
  if (tree->kind != YamlNode::Kind::map) {
    run.machines = load_machines(path);
    return run;
  }
  const Section top = top_section(source, *tree);
  read_machine_keys(top, run, source);
  if (const auto* sandbox = top.find("sandbox"); sandbox != nullptr && sandbox->says_no())
    run.sandbox = SandboxMode::off;
  if (top.find("slurm") != nullptr && top.find("machines") == nullptr) run.machines = {run.slurm};
  return run;
}

}  // namespace congkak::arena
