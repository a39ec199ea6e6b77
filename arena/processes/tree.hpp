#pragma once

// Process trees as /proc shows them. A process may end at any moment, so what cannot be read is
// simply empty.

#include <cstddef>
#include <string>
#include <vector>

namespace congkak::arena {

struct TreeMember {
  int pid = 0;
  int parent = 0;
  std::vector<int> threads;
};

/// The processes below the single-threaded `root`, parents first. Stops above `most_threads`.
std::vector<TreeMember> descendants(int root, std::size_t most_threads);

std::vector<int> children_of(int pid, const std::vector<int>& threads);

/// Keeps a thread (0: this one) on `cores`, or if there are none, on those of the process `like`.
bool set_cores(int thread, const std::vector<int>& cores, int like);

std::string text_of(const std::string& path);
std::string proc_path(int pid, const std::string& name);
std::string proc_text(int pid, const std::string& name);
/// The entries of a folder that are numbers.
std::vector<int> numbered_entries(const std::string& folder);

}  // namespace congkak::arena
