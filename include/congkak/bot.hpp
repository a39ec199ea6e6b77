#pragma once

// All that a bot needs: kit::Bot and kit::run, with the rules and the protocol's messages.

#include "bots/kit/bot.hpp"
#include "protocol.hpp"
#include "rules.hpp"
