import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

// Ordinary code that leans on the library: the JDK's own refusals and traps are no findings.
public class Clean {
    static String word(int i) {
        return new StringBuilder("w").append(i % 997).toString();
    }

    static void count(Map<String, Integer> counts, String word) {
        counts.merge(word, 1, Integer::sum);
    }

    static int median(Map<String, Integer> counts) {
        List<Integer> sorted = new ArrayList<>(counts.values());
        sorted.sort(null);
        return sorted.get(sorted.size() / 2);
    }

    public static void main(String[] args) {
        Map<String, Integer> counts = new HashMap<>();
        long sum = 0;
        for (int i = 0; i < 1000000; i++) {
            count(counts, word(i));
            if (i % 2000 == 0) sum += median(counts);
        }
        System.out.println(sum + counts.values().stream().mapToInt(n -> n).sum());
    }
}
