find_package(Threads REQUIRED)
congkak_library(engine_search USES engine_rules HIDES Threads::Threads)
