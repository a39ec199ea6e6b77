#pragma once

// The game: Rules, State and Step, their notation, and a Random that is the same on every machine.

#include "engine/rules/notation.hpp"
#include "engine/rules/random.hpp"
#include "engine/rules/state.hpp"
#include "engine/rules/text.hpp"
