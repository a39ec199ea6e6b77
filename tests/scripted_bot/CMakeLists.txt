congkak_bot(scripted-bot engine_protocol)
set_target_properties(scripted-bot PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
