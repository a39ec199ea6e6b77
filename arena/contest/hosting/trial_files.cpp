#include "arena/contest/hosting/trial_files.hpp"

#include "arena/processes/leftovers.hpp"
#include "arena/store/hosting/challenges.hpp"

namespace congkak::arena {

void remove_spent_trials(const Database& database) {
  for (const std::string& folder : forget_spent_trials(database))
    remove_tree(submissions_folder(database.path()) + "/" + folder);
}

}  // namespace congkak::arena
