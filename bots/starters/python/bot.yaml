command: python3 bot.py
