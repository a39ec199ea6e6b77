import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;

/** A Congkak bot that plays for another turn when it can. Make it yours by changing choose. */
public class Bot {
  private static final Random random = new Random();
  private static Map<String, String> game = new HashMap<>();

  /** A config's "options:" and "congkak tune" set options, for each game anew. */
  static double option(String name, double usual) {
    String value = game.get("option." + name);
    return value == null ? usual : Double.parseDouble(value);
  }

  /** Returns one of the legal holes, in less than the request's "ms" milliseconds. */
  static int choose(Map<String, String> request) {
    int[] mine = numbers(request.get("mine"));
    int[] legal = numbers(request.get("legal"));
    boolean wantsAnotherTurn = random.nextInt(100) < option("again_percent", 100);
    // Holes count from 1, and the home comes after the last one.
    for (int hole = mine.length; wantsAnotherTurn && hole >= 1; hole--) {
      if (hole + mine[hole - 1] == mine.length + 1) return hole;
    }
    return legal[random.nextInt(legal.length)];
  }

  static int[] numbers(String list) {
    String[] items = list.split(",");
    int[] numbers = new int[items.length];
    for (int i = 0; i < items.length; i++) numbers[i] = Integer.parseInt(items[i]);
    return numbers;
  }

  public static void main(String[] args) throws IOException {
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      String[] words = line.trim().split(" +");
      Map<String, String> fields = new HashMap<>();
      for (String word : words) {
        String[] field = word.split("=", 2);
        if (field.length == 2) fields.put(field[0], field[1]);
      }
      switch (words[0]) {
        case "congkak":
          System.out.println("ready");
          break;
        case "game":
          game = fields;
          random.setSeed(Long.parseLong(fields.get("seed")));
          break;
        case "go":
          System.out.println("move id=" + fields.get("id") + " hole=" + choose(fields));
          break;
        case "quit":
          return;
        default:
          break;
      }
      System.out.flush();
    }
  }
}
