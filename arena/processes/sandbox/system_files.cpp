#include "arena/processes/sandbox/system_files.hpp"

#include <unistd.h>

#include <cstdlib>
#include <fstream>

#include "arena/common/files.hpp"
#include "arena/processes/program/locate.hpp"
#include "arena/processes/program/paths.hpp"

namespace congkak::arena {
namespace {

using Paths = std::vector<std::string>;

bool has_entry(const fs::path& folder, const char* name) {
  return ::access((folder / name).c_str(), F_OK) == 0;
}

void add_named(Paths& paths, const fs::path& folder, std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (has_entry(folder, name)) paths.push_back(folder / name);
  }
}

void add_starting_with(Paths& paths, const fs::path& folder,
                       std::initializer_list<const char*> starts) {
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder, ignored)) {
    for (const char* start : starts) {
      if (entry.path().filename().string().starts_with(start)) paths.push_back(entry.path());
    }
  }
}

/// The folder that `variable` names, or else `usual` in the user's home.
fs::path user_folder(const char* variable, const char* usual) {
  if (const char* set = std::getenv(variable)) return set;
  const char* home = std::getenv("HOME");
  return fs::path(home != nullptr ? home : "/") / usual;
}

/// The `bin` folder of the Python that a virtualenv was made from.
std::string base_of_virtualenv(const fs::path& prefix) {
  std::ifstream settings(prefix / "pyvenv.cfg");
  for (std::string line; std::getline(settings, line);) {
    if (line.starts_with("home = ")) return line.substr(line.find('=') + 2);
  }
  return "";
}

/// Only the folders that installations have, since a prefix may be a project or a home as well.
void add_installation(Paths& paths, const fs::path& bin) {
  const fs::path prefix = bin.parent_path();
  if (has_entry(bin, "host/fxr")) add_named(paths, bin, {"dotnet", "host", "shared"});
  if (prefix == "/" || is_within(prefix.string(), "/usr")) return;
  if (bin.filename() == "shims") {
    add_named(paths, prefix,
              {"shims", "bin", "libexec", "plugins", "pyenv.d", "rbenv.d", "version", "versions",
               "installs"});
  } else if (bin.filename() == "bin") {
    add_named(paths, prefix, {"bin", "lib", "lib64", "libexec", "include", "pyvenv.cfg"});
    if (has_entry(prefix, "conda-meta")) {
      add_named(paths, prefix,
                {"share", "ssl", "etc", "x86_64-conda-linux-gnu", "aarch64-conda-linux-gnu"});
    }
    if (has_entry(bin, "java")) add_named(paths, prefix, {"conf", "jre", "release", "jmods"});
    if (has_entry(bin, "julia")) add_named(paths, prefix, {"share", "etc"});
    if (has_entry(bin, "go")) add_named(paths, prefix, {"pkg", "src", "go.env", "VERSION"});
    if (has_entry(bin, "rustup")) paths.push_back(user_folder("RUSTUP_HOME", ".rustup"));
  }
}

}  // namespace

Paths installation_of(const std::string& interpreter) {
  Paths paths{interpreter};
  if (!is_interpreter(interpreter)) return paths;
  const fs::path bin = real_path(fs::path(interpreter).parent_path());
  add_installation(paths, bin);
  add_installation(paths, fs::path(real_path(interpreter)).parent_path());
  if (const std::string base = base_of_virtualenv(bin.parent_path()); !base.empty()) {
    add_installation(paths, real_path(base));
  }
  return paths;
}

Paths system_files() {
  Paths paths;
  add_named(paths, "/", {"bin", "sbin", "lib", "lib32", "lib64", "nix/store", "gnu/store"});
  // Not /usr/src, where containers keep their application.
  add_starting_with(paths, "/usr", {"bin", "sbin", "lib", "include", "share", "local", "java"});
  // Not all of /etc, where root could read passwords and keys.
  add_named(paths, "/etc",
            {"ld.so.cache", "ld.so.preload", "localtime", "timezone", "passwd", "group",
             "nsswitch.conf", "os-release", "debian_version", "locale.alias", "mime.types",
             "ssl/openssl.cnf", "pki/tls/openssl.cnf", "crypto-policies", "R", "mono"});
  add_starting_with(paths, "/etc", {"python", "pypy", "java", "perl", "php"});
  add_named(paths, "/dev", {"random", "urandom"});
  add_named(paths, "/proc",
            {"cpuinfo", "meminfo", "stat", "filesystems", "sys/vm/overcommit_memory"});
  add_named(paths, "/sys",
            {"devices/system/cpu", "devices/system/node", "kernel/mm/transparent_hugepage"});

  add_starting_with(paths, user_folder("PYTHONUSERBASE", ".local") / "lib", {"python"});
  // A script may call any of these.
  for (const char* tool :
       {"python3", "python", "node", "java", "javac", "rustc", "c++", "dotnet"}) {
    const auto found = find_command(tool);
    if (!found) continue;
    for (std::string& path : installation_of(*found)) paths.push_back(std::move(path));
  }
  return paths;
}

std::vector<std::string> toolchain_settings() {
  std::vector<std::string> settings;
  for (const std::string name : {"PYENV_VERSION", "JAVA_HOME", "RUSTUP_TOOLCHAIN"}) {
    if (const char* value = std::getenv(name.c_str())) settings.push_back(name + "=" + value);
  }
  if (const fs::path rustup = user_folder("RUSTUP_HOME", ".rustup"); has_entry(rustup, ".")) {
    settings.push_back("RUSTUP_HOME=" + rustup.string());
  }
  if (const fs::path base = user_folder("PYTHONUSERBASE", ".local"); has_entry(base, "lib")) {
    settings.push_back("PYTHONUSERBASE=" + base.string());
  }
  return settings;
}

}  // namespace congkak::arena
