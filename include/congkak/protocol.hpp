#pragma once

// The arena's messages as values, for a bot that reads and writes its own lines.

#include "engine/protocol/messages.hpp"
