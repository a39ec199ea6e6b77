congkak_program(congkak-bot-greedy bot_common)
