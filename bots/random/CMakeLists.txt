congkak_bot(congkak-bot-random bot_kit)
