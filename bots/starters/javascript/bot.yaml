command: node bot.js
