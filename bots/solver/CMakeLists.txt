# The book is built in, so that the bot is one file wherever it is copied.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS book.txt)
file(READ book.txt book)
file(CONFIGURE OUTPUT book.inc CONTENT "R\"book(@book@)book\"\n" @ONLY)

congkak_library(bot_solver USES bot_common)
congkak_bot(congkak-bot-solver bot_solver)
target_include_directories(congkak-bot-solver PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
