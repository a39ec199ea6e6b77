build: c++ -std=c++20 -O2 -Ikit *.cpp kit/kit.cpp -o bot
command: ./bot
