congkak_library(bot_common USES bot_kit engine_search)
