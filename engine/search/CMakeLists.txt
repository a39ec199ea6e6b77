congkak_library(engine_search USES engine_rules HIDES Threads::Threads)
