#include "arena/contest/hosting/trial_files.hpp"

#include "arena/contest/hosting/hosted.hpp"
#include "arena/games/transcript.hpp"
#include "arena/processes/leftovers.hpp"
#include "arena/store/hosting/challenges.hpp"

namespace congkak::arena {

void remove_spent_trials(const Database& database) {
  for (const std::string& folder : forget_spent_trials(database))
    remove_tree(submissions_folder(database.path()) + "/" + folder);
}

std::string transcripts_of(const Challenge& challenge, const std::string& contest,
                           const std::string& database_path) {
  return work_folder_of(database_path) + "/transcripts/" +
         as_file_name(challenge.tournament(contest));
}

}  // namespace congkak::arena
