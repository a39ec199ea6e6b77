congkak_program(congkak-bot-random bot_kit)
