congkak_program(congkak-bot-alphabeta bot_common)
