# Without the option, Java links each + on strings at its first use, which costs move time.
build: javac -XDstringConcat=inline -encoding UTF-8 *.java
command: java -cp . Bot
