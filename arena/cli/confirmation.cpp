#include "arena/cli/confirmation.hpp"

#include <iostream>

#include "arena/cli/console.hpp"
#include "arena/common/errors.hpp"

namespace congkak::arena {

void confirm_by_name(const Arguments& arguments, const std::string& name, const std::string& deed) {
  if (arguments.has("--yes")) return;
  note("This " + deed + ", for good. Type its name to go on:");
  std::string typed;
  std::getline(std::cin, typed);
  if (trim(typed) != name)
    throw InputError("that is not its name, so nothing was deleted; in a script, add --yes");
}

}  // namespace congkak::arena
