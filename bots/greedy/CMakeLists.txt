congkak_bot(congkak-bot-greedy bot_common)
