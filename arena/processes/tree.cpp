#include "arena/processes/tree.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sched.h>

#include <array>
#include <cstdlib>
#include <set>

#include "arena/common/descriptor.hpp"

namespace congkak::arena {
namespace {

/// For a kernel built without the `children` files.
std::vector<int> children_by_search(int parent) {
  std::vector<int> children;
  const std::string wanted = "\nPPid:\t" + std::to_string(parent) + "\n";
  for (const int pid : numbered_entries("/proc")) {
    if (proc_text(pid, "status").find(wanted) != std::string::npos) children.push_back(pid);
  }
  return children;
}

}  // namespace

std::string proc_path(int pid, const std::string& name) {
  return "/proc/" + std::to_string(pid) + "/" + name;
}

std::string proc_text(int pid, const std::string& name) { return text_of(proc_path(pid, name)); }

std::string text_of(const std::string& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string text;
  std::array<char, 4096> chunk{};
  while (file) {
    const auto count = ::read(file.get(), chunk.data(), chunk.size());
    if (count <= 0) break;
    text.append(chunk.data(), static_cast<std::size_t>(count));
  }
  return text;
}

std::vector<int> numbered_entries(const std::string& folder) {
  std::vector<int> numbers;
  DIR* listing = ::opendir(folder.c_str());
  if (listing == nullptr) return numbers;
  while (const dirent* entry = ::readdir(listing)) {
    const char first = entry->d_name[0];
    if (first >= '0' && first <= '9') numbers.push_back(std::atoi(entry->d_name));
  }
  ::closedir(listing);
  return numbers;
}

std::vector<int> children_of(int pid, const std::vector<int>& threads) {
  static const bool listed = ::access("/proc/thread-self/children", F_OK) == 0;
  if (!listed) return children_by_search(pid);
  std::vector<int> children;
  for (const int thread : threads) {
    std::string text = proc_text(pid, "task/" + std::to_string(thread) + "/children");
    char* rest = text.data();
    while (const long child = std::strtol(rest, &rest, 10)) {
      children.push_back(static_cast<int>(child));
    }
  }
  return children;
}

std::vector<TreeMember> descendants(int root, std::size_t most_threads) {
  std::vector<TreeMember> members;
  std::set<int> seen;
  const auto add_children = [&](int parent, const std::vector<int>& threads) {
    for (const int pid : children_of(parent, threads)) {
      if (seen.insert(pid).second) members.push_back({.pid = pid, .parent = parent});
    }
  };
  std::size_t thread_count = 0;
  for (std::size_t next = 0; thread_count <= most_threads; ++next) {
    // The root is asked again at the end, since it adopts those whose parents died meanwhile.
    if (next == members.size()) add_children(root, {root});
    if (next == members.size()) break;
    const std::vector<int> threads = numbered_entries(proc_path(members[next].pid, "task"));
    thread_count += threads.size();
    members[next].threads = threads;
    add_children(members[next].pid, threads);
  }
  return members;
}

bool set_cores(int thread, const std::vector<int>& cores, int like) {
  cpu_set_t set;
  CPU_ZERO(&set);
  for (const int core : cores) CPU_SET(static_cast<std::size_t>(core), &set);
  if (cores.empty() && ::sched_getaffinity(like, sizeof set, &set) != 0) return true;
  return ::sched_setaffinity(thread, sizeof set, &set) == 0;
}

}  // namespace congkak::arena
