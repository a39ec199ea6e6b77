#include "arena/processes/warden/scratch.hpp"

#include <cstdlib>

#include "arena/common/free_space.hpp"
#include "arena/processes/leftovers.hpp"
#include "arena/processes/warden/require.hpp"

namespace congkak::warden {

Scratch::Scratch(const std::optional<arena::Confinement>& confinement) {
  if (!confinement) return;
  build_folder_ = confinement->build_folder;
  path_ = confinement->scratch_parent + "/congkak-scratch-XXXXXX";
  require(::mkdtemp(path_.data()) != nullptr,
          "cannot make a bot's scratch folder in " + confinement->scratch_parent);
}

Scratch::~Scratch() {
  if (!path_.empty()) arena::remove_tree(path_);
}

bool Scratch::holds(std::string_view file) const {
  const auto is_in = [&](const std::string& folder) {
    return !folder.empty() && file.starts_with(folder + "/");
  };
  return is_in(path_) || is_in(build_folder_);
}

bool Scratch::is_disk_full() const {
  return arena::free_bytes(path_) < arena::kFullDiskBytes ||
         arena::free_bytes(build_folder_) < arena::kFullDiskBytes;
}

std::int64_t Scratch::bytes(std::int64_t most) const {
  std::int64_t used = 0;
  for (const std::string* folder : {&path_, &build_folder_}) {
    if (!folder->empty()) used += arena::charge_for_tree(*folder, most - used);
  }
  return used;
}

}  // namespace congkak::warden
