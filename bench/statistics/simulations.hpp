#pragma once

/// Each prints a table, and returns whether every row with a target met it.
namespace congkak::arena::simulation {

bool check_interval_coverage();
bool check_sprt_error_rates();
bool check_league_efficiency();
bool check_tuner_gain();
bool check_real_bots(int seeds);

inline const char* mark(bool met) { return met ? "ok" : "MISSED"; }

}  // namespace congkak::arena::simulation
