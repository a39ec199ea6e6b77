congkak_library(bot_kit USES engine_protocol)
