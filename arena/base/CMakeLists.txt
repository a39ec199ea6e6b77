find_package(OpenSSL REQUIRED COMPONENTS Crypto)
congkak_library(arena_base USES engine_rules fmt::fmt HIDES OpenSSL::Crypto)
