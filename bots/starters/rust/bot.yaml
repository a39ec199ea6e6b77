build: rustc --edition 2021 -O bot.rs
command: ./bot
