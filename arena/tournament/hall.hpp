#pragma once

#include <thread>
#include <vector>

#include "arena/table/table.hpp"
#include "arena/tournament/dispatcher.hpp"
#include "arena/tournament/lineup.hpp"

namespace congkak::arena {

/// The tables of a run, each on its own thread, playing what the dispatcher hands out.
class Hall {
 public:
  Hall(const Plan& plan, Lineup& lineup, Dispatcher& dispatcher);
  ~Hall();
  Hall(const Hall&) = delete;
  Hall& operator=(const Hall&) = delete;

  /// Drops the games in progress and kills their bots.
  void abandon();

 private:
  void run_table(const TableOptions& options);

  Lineup& lineup_;
  Dispatcher& dispatcher_;
  StopBell bell_;
  std::vector<std::jthread> threads_;
};

}  // namespace congkak::arena
