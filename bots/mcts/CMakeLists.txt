congkak_bot(congkak-bot-mcts bot_common)
