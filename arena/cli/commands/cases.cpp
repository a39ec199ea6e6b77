#include "arena/reports/cases/cases.hpp"

#include "arena/cli/common_options.hpp"
#include "arena/cli/console.hpp"
#include "arena/common/hash.hpp"

namespace congkak::arena {
namespace {

int run_cases(const Arguments& arguments) {
  const OutputFormat format = output_format(arguments);
  const auto count = static_cast<int>(arguments.integer("--count", 1, kMostCases).value_or(20));
  const std::uint64_t seed = hash_fields({arguments.text("--seed").value_or("1")});
  print_sheet(cases_sheet(rules_from(arguments), count, seed, format == OutputFormat::json),
              format);
  return 0;
}

}  // namespace

Command cases_command() {
  return {.name = "cases",
          .topic = Topic::engine,
          .summary = "Print steps with the states before and after, to test your own rules",
          .parameters =
              rules_option() +
              Parameters{{"--count", "N", "For each situation that the rules allow (default: 20)"},
                         {"--seed", "S", "For other cases (default: 1)"}} +
              format_option(),
          .footer = "Example: congkak cases --rules lap=yes --format json > cases.json",
          .run = run_cases};
}

}  // namespace congkak::arena
