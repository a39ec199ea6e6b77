congkak_bot(congkak-bot-alphabeta bot_common)
