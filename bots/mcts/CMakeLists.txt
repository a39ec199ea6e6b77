congkak_program(congkak-bot-mcts bot_common)
